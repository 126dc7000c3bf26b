import { describe, expect, it } from "vitest";
import { inventoryOf } from "../support/discovery.js";
import { prose } from "../support/prose.js";

const text = JSON.stringify(prose("any"));

/** The member that the only prompt is dead in, or its status. `TEXT` in the library stands for the prompt. */
function fateOf(library: string, main: string, others: Record<string, string> = {}): string | undefined {
  const { prompts } = inventoryOf({
    "src/library.ts": library.replace("TEXT", text),
    "src/main.ts": `import { held } from "./library";\n${main}`,
    ...others,
  });
  expect(prompts).toHaveLength(1);
  return prompts[0]?.death?.member?.name ?? prompts[0]?.status;
}

describe("a method", () => {
  const plain = "export class held { chat() { return 1; } quiz() { return TEXT; } }";

  it.each([
    ["that nothing calls", plain, "send(new held().chat());"],
    ["of an instance in a variable", plain, "const one = new held(); send(one.chat());"],
    ["of an object", "export const held = { chat: () => 1, quiz() { return TEXT; } };", "send(held.chat());"],
    ["that is static", "export class held { static chat() {} static quiz() { return TEXT; } }", "held.chat();"],
    ["that is private", "export class held extends Base { private quiz() { return TEXT; } }", "send(held);"],
    [
      "that alone uses a constant",
      "const A = TEXT; export class held { chat() {} quiz() { return A; } }",
      "new held().chat();",
    ],
    [
      "that alone calls the one with the prompt",
      "export class held { chat() {} quiz() { return this.inner(); } inner() { return TEXT; } }",
      "new held().chat();",
    ],
    [
      "of a singleton",
      "export class held { private static one: held; static get() { held.one = new held(); return held.one; } chat() {} quiz() { return TEXT; } }",
      "held.get().chat();",
    ],
  ])("%s is dead", (_, library, main) => expect(fateOf(library, main)).toBe("quiz"));

  it.each([
    ["it is called", plain, "send(new held().quiz());"],
    ["it is called by a computed name", plain, "export const run = (name) => new held()[name]();"],
    ["it is called by a name in a string", plain, 'new held()["quiz"]();'],
    ["it is destructured", plain, "const { quiz } = new held(); quiz();"],
    ["an instance goes to outside code", plain, "register(new held());"],
    ["the class goes to outside code", plain, "register(held);"],
    ["an instance is stored in another object", plain, "app.library = new held();"],
    ["an entry exports the class", plain, "export { held };"],
    ["an entry's function returns an instance", plain, "export const open = () => new held();"],
    ["an instance comes through a promise", plain, "const open = async () => new held(); open().then(send);"],
    ["it is taken from the prototype", plain, "send(held.prototype);"],
    ["the class has a subclass", plain, "class Sub extends held {} send(new Sub());"],
    ["it may override a base class's", "export class held extends Base { quiz() { return TEXT; } }", "new held();"],
    [
      "a factory makes it with this",
      "export class held { static make() { return new this(); } quiz() { return TEXT; } }",
      "send(held.make());",
    ],
    ["it is decorated", "export class held { @Get() quiz() { return TEXT; } }", "new held();"],
    [
      "the constructor calls it",
      "export class held { constructor() { this.quiz(); } quiz() { return TEXT; } }",
      "new held();",
    ],
    [
      "the instance hands itself out",
      "export class held { constructor() { host(this); } quiz() { return TEXT; } }",
      "new held();",
    ],
    [
      "it is private and called by a computed name",
      "export class held { run(name) { this[name](); } private quiz() { return TEXT; } }",
      "new held().run(word);",
    ],
  ])("is live if %s", (_, library, main) => expect(fateOf(library, main)).toBe("live"));
});

describe("a field", () => {
  const record = 'const A = TEXT; export const held = { short: "a", long: A };';
  const list =
    'const A = TEXT; export function held() { const all = []; all.push({ short: "a", long: A }); return all; }';

  it.each([
    ["of a record", record, "send(held.short);"],
    ["of a table of prompts", 'export const held = { short: "a", long: TEXT };', "send(held.short);"],
    ["that destructuring leaves out", record, "const { short } = held; send(short);"],
    ["of a copy", record, "const copy = { ...held }; send(copy.short);"],
    ["of the items of a list", list, "send(held().filter((it) => it.short).map(({ short }) => short));"],
    ["of the items of a loop", list, "for (const item of held()) send(item.short);"],
  ])("%s is dead", (_, library, main) => expect(fateOf(library, main)).toBe("long"));

  it.each([
    ["it is read", record, "const { long } = held; send(long);"],
    ["the record is serialised", record, "send(JSON.stringify(held));"],
    ["the record is printed", record, "send(`${held}`);"],
    ["its values are listed", record, "send(Object.values(held));"],
    ["a key is computed", record, "for (const key in held) send(held[key]);"],
    ["it is spread into an argument", record, "send({ ...held });"],
    ["it is among the rest", record, "const { short, ...rest } = held; send(rest);"],
    [
      "a method reads it from this",
      "export const held = { long: TEXT, show() { return this.long; } };",
      "held.show();",
    ],
    [
      "a listed function reads it",
      "function show() { return this.long; } export const held = { long: TEXT, show };",
      "held.show();",
    ],
    ["a callback gives the item back", list, "send(held().map((it) => it));"],
    ["a callback is not written out", list, "held().forEach(send);"],
    ["a list method is not known", list, "send(held().reduce((all, it) => it));"],
    ["an item is found and passed on", list, "send(held().find((it) => it.short));"],
    ["a loader that is not followed takes the module", record, 'send(held.short, import("./library"));'],
  ])("is live if %s", (_, library, main) => expect(fateOf(library, main)).toBe("live"));

  it("is live in what a published package passes on", () => {
    const others = { "package.json": '{ "name": "kit", "version": "1.0.0", "main": "src/main.ts" }' };
    expect(fateOf(record, 'send(held.short); export * from "./library";', others)).toBe("live");
  });

  it("can hold an imported file", () => {
    const library = 'import a from "./prompts/a.txt"; export const held = { short: "a", long: a };';
    expect(fateOf(library, "send(held.short);", { "src/prompts/a.txt": prose("any") })).toBe("long");
  });
});
