import { expect, it } from "vitest";
import rule from "../../rules/secret-in-prompt/rule.js";
import { loaded, randomKey } from "../support/made-up.js";
import { findingsOf, prose, testRule } from "../support/rules.js";

const HERE = " <<< secret-in-prompt";
const token = `ghp_${randomKey(36)}`;
const inFile = (line: string) => ({ files: loaded({ "a.txt": `${prose("release")}\n${line}` }) });
const inBuilder = (text: string, marker = "") => ({
  files: { "src/main.ts": `export const systemPrompt = () => \`${prose("release")} ${text}\`;${marker}\n` },
});

testRule(rule, {
  silent: {
    "an analytics key that is meant to be published": inFile(`Send it with "api_key": "phc_${randomKey(43)}".`),
    "a placeholder": inFile("Set it to sk-ant-your-api-key-goes-here."),
    "a sample connection string": inFile("Connect to postgres://user:password@db.example.com/app."),
    "a variable's name": inFile("Never print $RELEASE_TOKEN."),
    "a harmless variable": inBuilder("Work in ${process.env.HOME}."),
    "a public key": inBuilder("Use ${process.env.NEXT_PUBLIC_MAPS_KEY}."),
    "a test of whether it is set": inBuilder('You are ${process.env.RELEASE_TOKEN ? "signed in" : "signed out"}.'),
    "a credential outside any prompt": {
      files: { "src/main.ts": `${inBuilder("").files["src/main.ts"]}export const auth = "${token}";` },
    },
  },
  reports: {
    "in a file": { ...inFile(`Push with ${token}.${HERE}`), message: /GitHub token/ },
    "in source": inBuilder(`Push with ${token}.`, HERE),
    "in a dead prompt": {
      files: { ...inFile("").files, "src/prompts/old.txt": `Push with ${token}.${HERE}` },
      message: /anyone who reads the repository/,
    },
    "from the environment": { ...inBuilder('Use ${process.env["RELEASE_TOKEN"]}.', HERE), message: /RELEASE_TOKEN/ },
    "once, though two builders emit it": {
      files: {
        "src/main.ts": [
          `const loginPrompt = () => \`${prose("release")} Use \${process.env.RELEASE_TOKEN}.\`;${HERE}`,
          `export const systemPrompt = () => \`${prose("outer")} \${loginPrompt()}\`;`,
        ].join("\n"),
      },
    },
  },
});

it("points at the value, and neither shows it nor hashes it", () => {
  const [finding] = findingsOf(rule, inFile(`Push with ${token}.`));
  expect(finding).toMatchObject({ line: 2, column: 11, endColumn: 11 + token.length });
  expect(JSON.stringify(finding)).not.toContain(token.slice(4, 10));
  const [other] = findingsOf(rule, inFile(`Push with ghp_${randomKey(37)}.`));
  expect(other?.fingerprint).toBe(finding?.fingerprint);
});
