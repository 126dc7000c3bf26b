import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { describe, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { packageRoot } from "../../src/package-root.js";
import { gitEnvironment, Sandbox } from "../support/sandbox.js";

const { inputs, runs } = parse(readFileSync(join(packageRoot, "action.yml"), "utf8"));
const step = runs.steps.find(({ run }: { run: string }) => run.includes("report.mjs"));
const MARKER = "<!-- promptwire drift . -->";
const PAGE = 100;

const bot = { type: "Bot", login: "github-actions[bot]" };
const person = { type: "User", login: "ada" };
const chatter = (length: number) => Array.from({ length }, (_, id) => ({ id, body: "Looks good.", user: person }));

/** The comments of pull request 7, as GitHub's API serves them. */
async function github(comments = chatter(0), { isReadOnly = false } = {}) {
  const writes: string[] = [];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, url);
    const answer = (status: number, data: unknown, headers = {}) =>
      response.writeHead(status, headers).end(JSON.stringify(data));
    if (request.headers.authorization !== "Bearer sesame") return answer(401, {});
    if (pathname === "/user" || (isReadOnly && request.method !== "GET")) return answer(403, {});
    if (request.method === "GET") {
      const page = Number(searchParams.get("page") ?? 1);
      const link = page * PAGE < comments.length ? { link: `<${url}${pathname}?page=${page + 1}>; rel="next"` } : {};
      return answer(200, comments.slice((page - 1) * PAGE, page * PAGE), link);
    }
    const { body } = (await json(request)) as { body: string };
    writes.push(`${request.method} ${pathname}`);
    if (request.method === "POST") comments.push({ id: comments.length, body, user: bot });
    else comments[Number(pathname.split("/").at(-1))]!.body = body;
    return answer(200, {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, comments, writes };
}

const sending = (words: string) => ({
  "src/main.ts": `import { generateText } from "ai";
    export const ask = (model: string, prompt: string) => generateText({ model, prompt, system: "${words}" });`,
});

/** Runs the step as a runner would, and rejects if it fails. */
async function report(api: string, given: Record<string, string> = {}, words = "Be thorough.", base?: string) {
  const repo = Sandbox.committed({ "package.json": '{ "main": "src/main.ts" }', ...sending("Be brief.") });
  const event = { pull_request: { number: 7, base: { ref: "main", sha: base ?? repo.git("rev-parse", "HEAD") } } };
  repo.commit(sending(words));
  const runner = new Sandbox({ event: JSON.stringify(event), summary: "" });
  const values: Record<string, string> = { token: "sesame", ...given };
  const fill = (text: string) =>
    text.replace(/\$\{\{ inputs\.(\S+) }}/g, (_, name) => values[name] ?? inputs[name].default);
  const env = {
    ...gitEnvironment,
    ...Object.fromEntries(Object.entries<string>(step.env).map(([name, value]) => [name, fill(value)])),
    GITHUB_ACTION_PATH: packageRoot,
    GITHUB_API_URL: api,
    GITHUB_EVENT_PATH: runner.path("event"),
    GITHUB_REPOSITORY: "acme/agent",
    GITHUB_STEP_SUMMARY: runner.path("summary"),
  };
  const { stdout } = await promisify(execFile)("bash", ["-ec", step.run], { cwd: repo.root, env });
  return { log: stdout, summary: readFileSync(runner.path("summary"), "utf8") };
}

describe("the Action's report on a pull request", () => {
  const DIFF = expect.stringContaining("-Be brief.\n+Be thorough.");
  const COMMENT = { comment: "true" };

  it("goes to the job summary", async () => {
    const { url, writes } = await github();
    expect(await report(url)).toEqual({ log: "", summary: DIFF });
    expect(writes).toEqual([]);
  });

  it("is a new comment instead, and leaves a person's copy of it alone", async () => {
    const { url, comments, writes } = await github([{ id: 0, body: `${MARKER}\nPasted.`, user: person }]);
    expect(await report(url, COMMENT)).toEqual({ log: "", summary: "" });
    expect(writes).toEqual(["POST /repos/acme/agent/issues/7/comments"]);
    expect(comments[1]!.body).toEqual(DIFF);
  });

  it("updates its comment on a later page", async () => {
    const { url, comments, writes } = await github([...chatter(250), { id: 250, body: `${MARKER}\nOld.`, user: bot }]);
    await report(url, COMMENT);
    expect(writes).toEqual(["PATCH /repos/acme/agent/issues/comments/250"]);
    expect(comments[250]!.body).toEqual(DIFF);
  });

  it("starts no comment when nothing changed", async () => {
    const { url, writes } = await github();
    expect(await report(url, COMMENT, "Be brief.")).toEqual({ log: "", summary: "" });
    expect(writes).toEqual([]);
  });

  it("falls back to the summary with a read-only token", async () => {
    const { url } = await github([], { isReadOnly: true });
    const log = expect.stringMatching(/^::warning .*403.*pull-requests: write/);
    expect(await report(url, COMMENT)).toEqual({ log, summary: DIFF });
  });

  it("only warns when the base is not in the clone", async () => {
    const { log } = await report((await github()).url, {}, "Be thorough.", "1".repeat(40));
    expect(log).toMatch(/^::warning .*could not be reported.*\n$/);
  });
});
