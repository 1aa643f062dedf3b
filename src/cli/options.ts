import { type Command, InvalidArgumentError } from "commander";

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

export function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError(`It must be JSON, such as '{"team":"payments"}'.`);
  }
}

export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function withKnownAt(command: Command): Command {
  return command.option("--known-at <time>", "answer as the memory would have at this time");
}

export function withTimes(command: Command): Command {
  return withKnownAt(command.option("--as-of <time>", "the time in the world to answer for"));
}

export interface KeyOptions {
  subjectKey?: string;
  objectKey?: string;
}

export function withKeys(command: Command): Command {
  return command
    .option("--subject-key <key>", "tells the subject from others of the same name")
    .option("--object-key <key>", "tells the object from others of the same name");
}
