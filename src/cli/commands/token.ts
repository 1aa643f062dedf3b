import { type Command, Option } from "commander";
import type { Token, TokenInput } from "../../http/tokens.js";
import { SOURCES } from "../../index.js";
import type { Session } from "../session.js";
import { lines, shortTime, table } from "../table.js";

export function addTokenCommands(program: Command, session: Session): void {
  const tokens = (): Promise<typeof import("../../http/tokens.js")> => import("../../http/tokens.js");
  const token = program.command("token").description("tokens for `serve`, each for some scopes alone");

  token
    .command("create")
    .description("make a token, and show it this once")
    .argument("[scopes...]", "those that it may use (default: --scope)")
    .option("--write", "it may write, and not only read")
    .addOption(
      new Option("--up-to <source>", "the highest rank that it may write or undo")
        .choices(SOURCES)
        .default("user_statement"),
    )
    .option("--name <text>", "what it is for")
    .action(async (given: string[], options: Omit<TokenInput, "scopes">) => {
      const scopes = given.length > 0 ? given : [session.options.scope ?? []].flat();
      session.print(await (await tokens()).createToken({ ...options, scopes }), (made) =>
        lines(
          made.token,
          `Its id is ${made.id}. It is not stored, so keep it now. Every caller of \`serve\` now needs a token.`,
        ),
      );
    });

  token
    .command("list")
    .description("the tokens, without their secrets")
    .action(async () => session.print(await (await tokens()).listTokens(), renderTokens));

  token
    .command("revoke")
    .description("refuse a token from now on, in running servers too")
    .argument("<id>")
    .action(async (id: string) => {
      await (await tokens()).revokeToken(id);
      session.print({ revoked: id }, () => `Revoked ${id}.`);
    });
}

function renderTokens(tokens: readonly Token[]): string {
  if (tokens.length === 0) return "No tokens.";
  return table(tokens, {
    id: ({ id }) => id,
    name: ({ name }) => name,
    scopes: ({ scopes }) => scopes.join(", "),
    may: ({ write, upTo }) => (write ? `write up to ${upTo}` : "read"),
    created: ({ createdAt }) => shortTime(createdAt),
    revoked: ({ revokedAt }) => shortTime(revokedAt),
  });
}
