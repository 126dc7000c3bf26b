import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type Browser, type BrowserContextOptions } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { prose } from "../support/prose.js";
import { Sandbox } from "../support/sandbox.js";
import { EXAMPLE, promptwire } from "./support.js";

const executablePath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));

// Not console.warn, which the runner drops for a file whose tests are all skipped.
if (!executablePath) process.stderr.write("Skipped the browser tests of the HTML map: there is no chromium on PATH.\n");

describe.skipIf(!executablePath)("the HTML map in a browser", () => {
  let browser: Browser;
  beforeAll(async () => {
    const args = [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ];
    browser = await chromium.launch({ executablePath, args });
  });
  afterAll(() => browser?.close());

  /** Opens a repository's map. The test fails if the page logs an error or asks for anything but itself. */
  async function openMap(root: string, options: BrowserContextOptions = {}) {
    const file = new Sandbox().path("map.html");
    expect(await promptwire(["map", "--root", root, "--no-cache", "--format", "html", "--output", file])).toMatchObject(
      { code: 0 },
    );
    const page = await browser.newPage({ offline: true, ...options });
    const url = pathToFileURL(file).href;
    const trouble: string[] = [];
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  it("lights up the route of a typed id, as explain gives it", async () => {
    const page = await openMap(EXAMPLE);
    const router = page.locator("#routers details", { hasText: "#promptFor" });
    for (const id of ["GPT-5-codex", "solar-pro3", "never-heard-of-it"]) {
      const explained = await promptwire(["explain", id, "--root", EXAMPLE, "--no-cache", "--format", "json"]);
      const [{ line, prompts }] = JSON.parse(explained.stdout).routes;
      await page.getByLabel("Model id").fill(id);
      expect(await router.locator(".route.taken .line").allTextContents()).toEqual([`${line}`]);
      expect(await router.locator(".outcome.taken button").getAttribute("title")).toBe(prompts[0]);
      expect(await page.locator("#answers").textContent()).toContain(`at line ${line}`);
    }
    await page.getByLabel("Model id").fill("");
    expect(await page.locator(".taken").count()).toBe(0);
    expect(await router.locator(".route.dead").textContent()).toContain("gpt-5-codex");
  });

  it("shows each alternative, with its condition, when the id does not settle the route", async () => {
    const source = `import a from "./prompts/a.txt";
      import b from "./prompts/b.txt";
      export function pick(modelId: string, strict: boolean) {
        if (modelId.includes("claude") && strict) return a;
        return b;
      }`;
    const files = {
      "package.json": '{ "main": "main.ts" }',
      "main.ts": source,
      "prompts/a.txt": prose("a"),
      "prompts/b.txt": prose("b"),
    };
    const page = await openMap(new Sandbox(files).root);
    await page.getByLabel("Model id").fill("claude-x");
    expect(await page.locator("#answers").textContent()).toContain("may get a.txt or b.txt");
    expect(await page.locator(".route.possible .proviso code").allTextContents()).toEqual(["strict", "!strict"]);
  });

  it("works by keyboard, from the model box to a prompt's text", async () => {
    const page = await openMap(EXAMPLE);
    const tabTo = async (selector: string) => {
      for (let presses = 0; presses < 30 && (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
        await page.keyboard.press("Tab");
      }
    };
    await tabTo("#model");
    await page.keyboard.type("my-claude");
    await tabTo(".outcome.taken button");
    await page.keyboard.press("Enter");
    expect(await page.locator("#prompts summary:focus").textContent()).toBe("src/prompts/claude.txt");
    expect(await page.locator("#prompts pre").textContent()).toContain("Think through the whole task");
  });

  it("searches the prompts, nests segments and marks the words in which copies differ", async () => {
    const page = await openMap(EXAMPLE);
    await page.getByLabel("Search prompts").fill("unreferenced");
    expect(await page.locator("#prompts tbody tr:visible").allTextContents()).toEqual([
      expect.stringMatching(/gemini.txtdead\d+1 warning/),
    ]);
    await page.locator("#builders summary", { hasText: "#buildSystemPrompt" }).click();
    const nested = page.locator("#builders .branch .branch", { hasText: "Run the tests" });
    expect(await nested.locator(".condition").textContent()).toBe('if session.mode === "build"');
    expect(await page.locator("#copies :is(del, ins)").allTextContents()).toEqual(["always", "usually"]);
  });

  it("follows the light or dark setting", async () => {
    const page = await openMap(EXAMPLE, { colorScheme: "light" });
    const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
    expect(await red()).toBeGreaterThan(200);
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await red()).toBeLessThan(50);
  });

  it("shows markup in a prompt and in its path as text", async () => {
    const markup = '</script><img src="x" onerror="document.title = 1"><!--';
    const name = process.platform === "win32" ? "&amp;.txt" : "<img src=y>.txt";
    const page = await openMap(
      new Sandbox({ [`prompts/${name}`]: `You are an agent. Always reply with ${markup} and stop.` }).root,
    );
    await page.locator("#prompts summary", { hasText: name }).click();
    expect(await page.locator("#prompts pre").textContent()).toContain(markup);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.title()).toMatch(/^Prompt map/);
  });
});
