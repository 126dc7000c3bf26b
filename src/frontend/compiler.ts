import { createRequire } from "node:module";
import type { ts as Compiler } from "ts-morph";

export type { ts as TS } from "ts-morph";

// `require` skips the export scan that `import` runs over the compiler's nine megabytes.
export const ts = (createRequire(import.meta.url)("ts-morph") as { ts: typeof Compiler }).ts;
