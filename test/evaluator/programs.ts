import fc from "fast-check";
import { execute, type Files, lettersIn, PROMPTS, withPrompts } from "./support.js";

// Names that end in `_` are helpers and locals, which a test may rename. `PROMPT` is replaced by one letter each time.

const WORDS = ["gpt", "gpt", "gpt-5", "gpt-5", "gpt-5-mini", "claude"];
const IDS = ["gpt", "gpt-5", "gpt-5-mini", "GPT-5", "claude", "claude-gpt", "llama"];

const pickOf = <Item>(...items: Item[]) => fc.constantFrom(...items);
const word = pickOf(...WORDS);

/** Code that runs when the module is loaded. */
const SETUPS = [
  "rows_.reverse();",
  'for (const row_ of rows_) row_.needle += "-4";',
  "const order_ = (list_) => list_.sort((a, b) => b.needle.length - a.needle.length); order_(rows_);",
  'const first_ = () => rows_[0]; first_().needle = "llama";',
  "console.assert(rows_.map((row_) => row_.needle).length);",
  "sdk.keep(rows_);",
  "sdk.keep({ all: [...rows_] });",
  "sdk.keep(shared_);",
  'const { inner } = shared_; inner.needle = "llama";',
  'Object.assign(shared_.inner, { needle: "claude" });',
  "sdk.listen((next_) => { current_ = next_; });",
  "sdk.listen((next_) => { shared_.inner.needle = next_; });",
];

const EFFECTS = [
  "sdk.tick();",
  "await sdk.pause();",
  "await model.ready;",
  "sdk.keep(model);",
  "sdk.keep(box_);",
  "sdk.listen((next_) => { seen_ = next_; });",
  "sdk.listen((next_) => { box_.id = next_; });",
  "model.id = other.id;",
  'other.id = "gpt-5";',
  "seen_ = other.id;",
  "seen_ = seen_.toLowerCase();",
  'seen_ += "-mini";',
  "box_.id = other.id;",
  "{ const same_ = box_; same_.on = !same_.on; }",
  "box_.on = false;",
  "current_ = other.id;",
  "swap_(model, other);",
  "swap_(box_, other);",
  "bump_();",
  "count_++;",
  "[seen_, box_.id] = [box_.id, seen_];",
  "Object.assign(model, other);",
  "Object.assign(box_, other);",
  "other.deep.name.length;",
  "console.assert(model);",
  "list.push(id);",
  "list.forEach((item_) => { seen_ = item_; });",
  "list.some((item_) => swap_(box_, { id: item_ }));",
  "var late_ = true;",
];

const GUARDS = ["box_.on", "!box_.on", "count_ < 1", "count_ > 1", "late_", "!late_", "other.on", "list.length"];
const SUBJECTS = ["id", "id.toLowerCase()", "model.id", "seen_", "box_.id", "current_", "sdk.session.id"];

function programOf(subject: string, isMethod: boolean) {
  const tested = fc.oneof(
    { arbitrary: fc.constant(subject), weight: 6 },
    { arbitrary: pickOf(...SUBJECTS), weight: 1 },
  );
  const forms: ((subject: string, word: string) => string)[] = [
    (s, w) => `${s}.includes("${w}")`,
    (s, w) => `${s}.includes("${w}")`,
    (s, w) => `${s}.startsWith("${w}")`,
    (s, w) => `${s} === "${w}"`,
    (s, w) => `has_(${s}, "${w}")`,
    (s) => `${s}.includes(shared_.inner.needle)`,
    (s) => `pattern_.test(${s})`,
    ...(isMethod ? [(s: string) => `this.isOld(${s})`, (s: string) => `${s}.includes(this.needle)`] : []),
  ];
  const simple = fc.tuple(pickOf(...forms), tested, word).map(([form, s, w]) => form(s, w));
  const test = fc.oneof(
    { arbitrary: simple, weight: 4 },
    { arbitrary: fc.tuple(pickOf(...GUARDS), simple).map(([guard, it]) => `${guard} && ${it}`), weight: 1 },
    { arbitrary: fc.tuple(simple, pickOf(" || ", " && !"), simple).map(([a, op, b]) => `${a}${op}(${b})`), weight: 1 },
  );
  const arm = fc
    .tuple(test, pickOf("return", "return", "return", "chosen_ ="))
    .map(([it, verb]) => `if (${it}) ${verb} PROMPT;`);
  const { block } = fc.letrec<{ block: string; statement: string }>((tie) => {
    const two = fc.tuple(tie("block"), tie("block"));
    const around = (write: (body: string) => string) => tie("block").map(write);
    const compound = fc.oneof(
      around((body) => `for (const item_ of list.slice()) {\n${body}\n}`),
      around((body) => `for (const item_ of [id, other.id]) {\n${body}\nseen_ = item_;\n}`),
      around((body) => `for (let at_ = 0; at_ < 2; at_++) {\n${body}\n}`),
      around((body) => `while (sdk.more()) {\n${body}\n}`),
      around((body) => `do {\n${body}\n} while (sdk.more());`),
      two.map(([body, handler]) => `try {\n${body}\n} catch {\n${handler}\n}`),
      around((body) => `try {\n${body}\n} catch {}`),
      fc.tuple(tie("block"), pickOf(...EFFECTS)).map(([body, last]) => `try {\n${body}\n} finally {\n${last}\n}`),
      fc.tuple(fc.oneof(test, pickOf(...GUARDS)), tie("block")).map(([it, body]) => `if (${it}) {\n${body}\n}`),
      two.map(([a, b]) => `switch (${subject}) {\ncase "gpt-5":\n${a}\ncase "gpt":\n${b}\n}`),
    );
    return {
      block: fc.array(tie("statement"), { minLength: 1, maxLength: 2 }).map((all) => all.join("\n")),
      statement: fc.oneof(
        { maxDepth: 2 },
        { arbitrary: arm, weight: 4 },
        { arbitrary: pickOf(...EFFECTS), weight: 4 },
        { arbitrary: compound, weight: 2 },
      ),
    };
  });
  return fc.record({
    isMethod: fc.constant(isMethod),
    setups: fc.uniqueArray(pickOf(...SETUPS), { maxLength: 2 }),
    body: fc.tuple(arm, block, arm, fc.option(block, { nil: "", freq: 2 })).map((all) => all.join("\n")),
    table: fc.option(fc.tuple(word, word), { freq: 2 }),
    subject: fc.constant(subject),
    flags: pickOf("", "", "g"),
    heir: pickOf("", 'isOld(name_: string) { return name_ === "llama"; }', 'needle = "claude";'),
  });
}

/** Repositories whose `run` chooses a prompt among classes, loops, mutation, `try` and `await`. No two arms share one. */
export const programs: fc.Arbitrary<string> = fc
  .tuple(pickOf(...SUBJECTS), fc.boolean())
  .chain(([subject, isMethod]) => programOf(subject, isMethod))
  .map(({ isMethod, setups, body, table, subject, flags, heir }) => {
    const signature = "pick(id: string, model: Model, other: Model, list: string[])";
    const whole = `{
let seen_ = id, count_ = 0, chosen_ = Z;
const box_ = { id, on: true };
const bump_ = () => { count_++; };
${body}
${table ? `for (const row_ of rows_) if (${subject}.includes(row_.needle)) return row_.prompt;` : ""}
return chosen_;
}`;
    const router = isMethod
      ? `class Base {
readonly needle: string = "gpt";
isOld(name_: string) { return name_.includes("gpt"); }
async ${signature} ${whole}
}
class Heir extends Base { ${heir} }
export const run = (...all) => (sdk.more() ? new Base() : new Heir()).pick(...all);`
      : `async function ${signature} ${whole}\nexport const run = pick;`;
    const source = `import * as sdk from "sdk";
interface Model { id: string }
const rows_ = [${(table ?? ["gpt"]).map((needle) => `\n{ needle: "${needle}", prompt: ${table ? "PROMPT" : "Z"} },`).join("")}
];
const shared_ = { inner: { needle: "gpt" } };
const pattern_ = /gpt/${flags};
let current_: string = "gpt";
export function use(next_: string) { current_ = next_; }
function has_(text_: string, part_: string) { return text_.includes(part_); }
function swap_(target_, source_) { target_.id = source_.id; }
${setups.join("\n")}
${router}`;
    const letters = PROMPTS.slice(0, -1);
    const declared = source.replace(/\bPROMPT\b/g, () => letters.shift() ?? "Z");
    return declared.includes("var late_") ? declared : declared.replaceAll("late_", "other.late");
  });

export const filesOf = (program: string): Files => withPrompts(program);

/** A package that does, at random, all that a package can: it throws, calls back, and changes what it was ever given. */
function hostilePackage(random: () => number) {
  const oneOf = <Item>(items: Item[]) => items[Math.floor(random() * items.length)]!;
  const session = { id: "gpt" };
  const kept: object[] = [session];
  const listeners: ((id: string) => void)[] = [];
  const disturb = (value: object) => {
    if (Array.isArray(value) && random() < 0.5) value.reverse();
    for (const [key, old] of Object.entries(value)) {
      if (typeof old === "object" && old) disturb(old as object);
      else if (["id", "needle"].includes(key) && random() < 0.5) Object.assign(value, { [key]: oneOf(IDS) });
      else if (key === "on") Object.assign(value, { on: random() < 0.5 });
    }
  };
  const act = () => {
    for (const value of [kept[0]!, kept[1] ?? {}, ...kept.slice(-2)]) disturb(value);
    for (const listener of [...listeners.slice(0, 2), ...listeners.slice(-2)]) if (random() < 0.5) listener(oneOf(IDS));
  };
  const tick = () => {
    act();
    if (random() < 0.3) throw new Error("refused");
  };
  const sdk = {
    __esModule: true,
    session,
    tick,
    pause: () => Promise.resolve().then(tick),
    more: () => (act(), random() < 0.5),
    keep: (value: object) => (kept.push(value), act()),
    listen: (listener: (id: string) => void) => (listeners.push(listener), act()),
  };
  return { sdk, oneOf };
}

/** The letters of the prompts that a program really gives, over many calls. */
export async function lettersGiven(program: string): Promise<Set<string>> {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const { sdk, oneOf } = hostilePackage(random);
  const { run, use } = execute<{ run(...all: unknown[]): Promise<string>; use(id: string): void }>(filesOf(program), {
    sdk,
  });
  const given = new Set<string>();
  for (let call = 0; call < 300; call += 1) {
    const made = () => ({
      id: oneOf(IDS),
      on: random() < 0.5,
      late: random() < 0.5,
      deep: oneOf([undefined, { name: "" }]),
    });
    use(oneOf(IDS));
    sdk.session.id = oneOf(IDS);
    const model = oneOf([made(), sdk.session]);
    const list = [oneOf(IDS), oneOf(IDS), oneOf(IDS)].slice(oneOf([0, 1, 3]));
    given.add(await run(oneOf(IDS), model, oneOf([made(), made(), model]), list).catch(() => ""));
  }
  return new Set([...given].map(lettersIn));
}
