import { inject } from "vitest";

/** The Neo4j of this test worker. No other file runs on it at the same time. */
export const ownServer = () => inject("servers")[Number(process.env.VITEST_POOL_ID) - 1];
