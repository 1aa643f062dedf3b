import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { packageRoot } from "../../package-root.js";
import { factlineHome, type Neo4jSettings } from "../../settings.js";
import { parametersFor, type QueryParameters } from "../browser-parameters.js";
import type { Session } from "../session.js";
import { lines } from "../table.js";

const FOLDER = join(packageRoot, "cypher", "browser");

interface Directions {
  /** Null for a server that factline did not start. */
  browserUrl: string | null;
  neo4jUri: string;
  username: string;
  /** Null if it is the user's own. */
  password: string | null;
  styleSheet: string;
  savedQueries: string;
  parameters: QueryParameters;
}

export function addBrowserCommands(program: Command, session: Session): void {
  program
    .command("browser")
    .description("say how to open the graph in Neo4j Browser, with its style sheet and saved queries")
    .action(async () => {
      const { neo4j, browserUrl } = await session.up(["neo4j"]);
      const { uri, username, password } = neo4j as Neo4jSettings;
      const directions: Directions = {
        browserUrl: browserUrl ? `${browserUrl}?dbms=${uri.replace("//", `//${username}@`)}` : null,
        neo4jUri: uri,
        username,
        password: browserUrl ? password : null,
        styleSheet: join(FOLDER, "factline.grass"),
        savedQueries: await zipSavedQueries(),
        parameters: await session.withFactline([], (factline) =>
          parametersFor(factline, session.options.scope, session.signal),
        ),
      };
      session.print(directions, render);
    });
}

/** The Browser takes one file at a time, or a zip of them. A folder in the zip becomes a folder of favourites. */
async function zipSavedQueries(): Promise<string> {
  const { zipSync } = await import("fflate");
  const queries: Record<string, Uint8Array> = {};
  for (const file of (await readdir(FOLDER)).filter((name) => name.endsWith(".cypher")))
    queries[`factline/${file}`] = await readFile(join(FOLDER, file));
  const path = resolve(factlineHome(), "browser-queries.zip");
  await mkdir(factlineHome(), { recursive: true, mode: 0o700 });
  await writeFile(path, zipSync(queries));
  return path;
}

function render(directions: Directions): string {
  const parameters = Object.entries(directions.parameters).map(([name, value]) => `${name}: ${literalOf(value)}`);
  return lines(
    `Open        ${directions.browserUrl ?? "your server's Neo4j Browser, which is usually on port 7474"}`,
    `Connect to  ${directions.neo4jUri}`,
    `Username    ${directions.username}`,
    `Password    ${directions.password ?? "the one in NEO4J_PASSWORD"}`,
    "\nThe first time, drag these two files onto the page, one after the other:",
    `  ${directions.styleSheet}`,
    `  ${directions.savedQueries}`,
    "and run this, or the Browser adds past facts to a picture of current ones:",
    "  :config autoComplete: false",
    "\nThen run this, and choose a query under the star. To ask about something else, change a value and run it again:",
    `  :params {${parameters.join(", ")}}`,
    "\nA double click on a node adds all its arrows, and past and planned facts then look like current ones.",
    "Click an arrow to see its validFrom and validTo.",
  );
}

/** A string that means the same to the Browser and to Cypher, and has nothing that a terminal would act on. */
function literalOf(text: string): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (sign) => sign.split("").map(escaped).join(""));
}
