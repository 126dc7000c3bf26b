import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findSecrets, isSecretName, redact } from "../../src/prose/secrets.js";
import { randomKey } from "../support/made-up.js";

const keyLines = [64, 65, 66].map((length) => randomKey(length).slice(0, 64));
const armour = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

describe("credentials", () => {
  it.each([
    ["Anthropic API key", "Use ", `sk-ant-api03-${randomKey(90)}`, " for it."],
    ["OpenAI API key", '"', `sk-proj-${randomKey(60)}`, '"'],
    ["GitHub token", "first\\n", `ghp_${randomKey(36)}`, "\\nnext"],
    ["AWS access key", "id ", `AKIA${randomKey(16, "ABCDEFGHJKLMNPQRSTUVW234567")}`, ""],
    ["Slack token", "(", `xoxb-${randomKey(11, "1357924680")}-${randomKey(24)}`, ")"],
    ["password in a URL", "postgres://app:", randomKey(14), "@db.internal/app"],
    ["key", 'api_key = "', randomKey(32, "0123456789abcdef"), '"'],
    ["password", "The password is ", randomKey(21), ". Keep it."],
    ["token", "Authorization: Bearer ", randomKey(40), "\n"],
    ["private key", `${armour("BEGIN")}\n`, `${keyLines.join("\n")}\nQw==`, `\n${armour("END")}`],
  ])("finds and masks: %s", (kind, before, secret, after) => {
    const text = before + secret + after;
    expect(findSecrets(text)).toEqual([{ index: before.length, length: secret.length, kind }]);
    expect(redact(text)).toBe(before + secret.replace(/./g, "*") + after);
  });

  it.each([
    "sk-ant-api03-your-key-goes-here-please",
    `ghp_${"x".repeat(36)}`,
    `AKIA${"IOSFODNN7"}EXAMPLE`,
    `task-${randomKey(30)}`,
    "postgres://user:password@db.internal/app",
    "postgres://app:${DB_PASSWORD}@db.internal/app",
    `redis://app:${randomKey(12)}@localhost`,
    "https://host.dev:8080/@scope/name",
    "api_key = process.env.SERVICE_API_KEY",
    "token: getOAuth2AccessTokenForS3Bucket",
    `nextPageToken: "${randomKey(30)}"`,
    'token: "550e8400-e29b-41d4-a716-446655440000"',
    `secret: ${randomKey(20)}...`,
    `${armour("BEGIN")}\n...\n${armour("END")}`,
    `commit ${randomKey(40, "0123456789abcdef")}`,
  ])("does not report %s", (text) => expect(findSecrets(text)).toEqual([]));

  it.each([`sk-ant-api03-${randomKey(7)}`, `ghp_${randomKey(9)}`])("masks a key that was cut short", (start) => {
    const mask = "*".repeat(start.length);
    expect(redact(`Use ${start}… now`)).toBe(`Use ${mask}… now`);
    expect(redact(`Use ${start}`)).toBe(`Use ${mask}`);
  });

  it("masks the start of a password, and one line of a private key", () => {
    expect(redact("mysql://root:k3Jx9…")).toBe("mysql://root:*****…");
    expect(redact("token=k3Jx9Q…")).toBe("token=******…");
    expect(redact(`  ${keyLines[0]}`)).toBe(`  ${"*".repeat(64)}`);
  });

  it.each(["run npm_config_cache", "src/hf_hub.ts", "the token is missing", "sk-learn", "http://localhost:3000…"])(
    "leaves %s readable",
    (text) => expect(redact(text)).toBe(text),
  );

  it("keeps length, lines and JSON intact, and leaves nothing to find", () => {
    const parts = [
      "\n",
      " ",
      '"',
      "\\",
      "é😀",
      "token=",
      "://u:",
      "@h.dev",
      "ghp_",
      "…",
      armour("BEGIN"),
      randomKey(44),
    ];
    const texts = fc.array(fc.constantFrom(...parts), { maxLength: 20 }).map((chosen) => chosen.join(""));
    const property = fc.property(texts, (text) => {
      const lengths = (whole: string) => whole.split("\n").map((line) => line.length);
      expect(lengths(redact(text))).toEqual(lengths(text));
      expect(JSON.parse(redact(JSON.stringify(text)))).toHaveLength(text.length);
      for (const { index } of findSecrets(text)) expect(redact(text)[index]).toBe("*");
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe("isSecretName", () => {
  it.each(["OPENAI_API_KEY", "GH_TOKEN", "DB_PASSWORD", "clientSecret", "STRIPE_KEY", "GITHUB_PAT"])("%s is", (name) =>
    expect(isSecretName(name)).toBe(true),
  );
  it.each(["PWD", "MAX_TOKENS", "TOKEN_URL", "API_KEY_FILE", "NEXT_PUBLIC_MAPS_KEY", "CACHE_KEY", "MONKEY"])(
    "%s is not",
    (name) => expect(isSecretName(name)).toBe(false),
  );
});
