import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withLock } from "../lock.js";
import type { Context } from "./context.js";
import { run } from "./run.js";

const BROWSER_VERSION = "5.15.0";
const COPY_DEPENDENCIES = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies";

export function jarsFolder(context: Context, version: string): string {
  return join(context.cache, `neo4j-${version}`);
}

/** The Maven artifact is the whole Community server. It is under the GPL, so it is downloaded and never bundled. */
export function ensureJars(context: Context, version: string): Promise<string> {
  const folder = jarsFolder(context, version);
  return withLock(context, folder, async () => {
    if (existsSync(folder)) return folder;
    context.report({ task: `Downloading Neo4j ${version} with Maven` });
    const cwd = `${folder}.partial`;
    await rm(cwd, { recursive: true, force: true });
    await mkdir(cwd);
    await writeFile(join(cwd, "pom.xml"), pom(version));
    const args = ["--batch-mode", "--quiet", COPY_DEPENDENCIES, "-DincludeScope=runtime", "-DoutputDirectory=lib"];
    await run(context, { file: "mvn", args, cwd }, `Check the network, and that Neo4j ${version} exists.`);
    await rename(join(cwd, "lib"), folder);
    await rm(cwd, { recursive: true });
    return folder;
  });
}

function pom(version: string): string {
  return `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>factline</groupId><artifactId>local-neo4j</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>${version}</version></dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>${BROWSER_VERSION}</version>
    </dependency>
  </dependencies>
</project>
`;
}
