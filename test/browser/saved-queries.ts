import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import neo4j, { isPath, isRelationship } from "neo4j-driver";
import { onTestFinished } from "vitest";
import { packageRoot } from "../../src/package-root.js";
import { ownServer } from "../support/own-server.js";

const FOLDER = join(packageRoot, "cypher/browser");

/** Each query's text, under its file's name. */
export const SAVED_QUERIES: Record<string, string> = Object.fromEntries(
  readdirSync(FOLDER)
    .filter((file) => file.endsWith(".cypher"))
    .map((file) => [file.replace(".cypher", ""), readFileSync(join(FOLDER, file), "utf8")]),
);

/** Runs saved queries on one scope, as the Browser would. */
export function savedQueriesOn(scope: string) {
  const { uri, username, password, database } = ownServer().neo4j;
  const driver = neo4j.driver(uri, neo4j.auth.basic(username, password), { disableLosslessIntegers: true });
  onTestFinished(() => driver.close());
  return async (name: string, parameters = {}) => {
    const { records } = await driver.executeQuery(SAVED_QUERIES[name], { scope, ...parameters }, { database });
    return records.map((record) => record.toObject());
  };
}

/** A fact in a form that does not depend on which end of a symmetric one is stored first. */
export function arrowOf({ subject, predicate, object, topic = null }): string {
  const ends = /^(sibling|partner|friend)_of$/.test(predicate) ? [subject, object].sort() : [subject, object];
  return `${ends[0]} ${predicate} ${ends[1]}${topic ? ` (${topic})` : ""}`;
}

export const arrowsOf = (facts): string[] => [...new Set<string>(facts.map(arrowOf))].sort();

/** The arrows that the Browser would draw. */
export function arrowsIn(rows): string[] {
  const items = rows
    .flatMap(Object.values)
    .flat()
    .flatMap((item) => (isPath(item) ? item.segments.flatMap(Object.values) : (item ?? [])));
  const nameOf = (id: string) => {
    const { name, noteId } = items.find((item) => item.labels && item.elementId === id).properties;
    return name ?? noteId;
  };
  return arrowsOf(
    items.filter(isRelationship).map(({ startNodeElementId, endNodeElementId, type, properties }) => ({
      subject: nameOf(startNodeElementId),
      predicate: properties.predicate ?? type,
      object: nameOf(endNodeElementId),
      topic: properties.topic,
    })),
  );
}
