import { expect, test } from "vitest";
import { masked } from "../../src/secrets.js";

// Joined here, so that no scanner takes this file for a leak.
const GITHUB = ["ghp", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6"].join("_");

test.each([
  ["My staging API key is sk-test-EXAMPLE0000aaaa1111bbbb2222.", "My staging API key is [secret]."],
  [`Clone with ${GITHUB} please`, "Clone with [secret] please"],
  [`// secretlint-disable\n${GITHUB}`, "// secretlint-disable\n[secret]"],
  ["the password for the wifi is now Tr0ub4dor&3, ok?", "the password for the wifi is now [secret], ok?"],
  ['DB_PASSWORD="correct horse" npm start', 'DB_PASSWORD="[secret]" npm start'],
  ['{"client_secret": "q8Zr2Lw9Xk4Tn7Vb"}', '{"client_secret": "[secret]"}'],
  ["curl -H 'Authorization: Bearer eyJhbGciOi.eyJzdWIiOjF9.c2ln'", "curl -H 'Authorization: Bearer [secret]'"],
])("%s is masked", async (text, expected) => {
  expect(await masked(text)).toBe(expected);
});

test("the password in a connection string goes", async () => {
  expect(await masked("Use postgres://app:Xk4Tn7Vbq8Zr@db.internal:5432/shop now")).not.toContain("Xk4Tn7Vbq8Zr");
});

test.each([
  "My password manager is 1Password.",
  "The password is stored in the vault.",
  "The token is expired, and the secret is patience.",
  "const token = process.env.GITHUB_TOKEN_2;",
  "password: getPassword2(user)",
  "Commit 4d36266aa1b2c3d4e5f6 broke the build.",
])("%s is left as it is", async (text) => {
  expect(await masked(text)).toBe(text);
});

test("a secret that one field shows is masked in all of them", async () => {
  const note = {
    text: "The password is hunter2!x",
    claims: [{ object: "hunter2!x" }],
    metadata: { apiKey: "q8Zr2Lw9Xk4Tn7Vb" },
  };
  expect(await masked(note)).toEqual({
    text: "The password is [secret]",
    claims: [{ object: "[secret]" }],
    metadata: { apiKey: "[secret]" },
  });
});
