import type { Command } from "commander";
import type { Session } from "../session.js";

export function addBrowserCommands(_program: Command, _session: Session): void {}
