import { Hono } from "hono";

/** The timeline page and its assets. They hold no data, so they need no token. */
export const page = new Hono();
