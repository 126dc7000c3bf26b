import { DATA_CONVENTIONS, type DataConvention } from "../../../knowledge/data-files.js";
import { addTo, indexBy } from "../../../model/groups.js";
import type { Death, Evidence, Prompt } from "../../../model/prompt.js";
import type { Role, SentRead } from "../../../model/requests.js";
import type { Gap, Remark, Span } from "../../../model/span.js";
import { isProse } from "../../../prose/instructions.js";
import { matcherOf } from "../../../snapshot/path-patterns.js";
import { foldersAbove, joinPath, nameOf } from "../../modules/paths.js";
import { filesNamedIn, lineAt } from "../../modules/scan.js";
import type { Wiring } from "../liveness/wiring.js";
import { lineSpan } from "../paths/references.js";
import { isDataFile, readData, sourceLinesOf, type Data, type Entry } from "./entries.js";
import { DataLoading, kindOf } from "./loading.js";
import { filesOfRead } from "./reads.js";
import { evidenceIn, isInPromptPlace, isPassage, isRecord, isTranslatedCopy, mayHoldPrompts } from "./signs.js";

export interface DataPrompts {
  prompts: Prompt[];
  gaps: Gap[];
  /** The files that live prompts inject or name. */
  named: Map<string, Remark[]>;
}

const LONGEST_SENT_FILE = 1_000_000;
const CONVENTIONS = DATA_CONVENTIONS.map((row) => ({ row, matches: matcherOf([row.place]) }));

const rolesOf = (reads: SentRead[]): Role[] => [...new Set(reads.map(({ role }) => role))];

/** How many of an entry's keys a read follows. */
function agreement({ keys }: SentRead, entry: Entry): number {
  const at = keys.findIndex((key, index) => index >= entry.keys.length || (key !== "*" && key !== entry.keys[index]));
  return at < 0 ? keys.length : at;
}

/** A read that spells the last key takes any text. One that may take several entries takes their sentences. */
function takes(read: SentRead, entry: Entry): boolean {
  const { keys } = read;
  if (keys.length === 0 || agreement(read, entry) < keys.length) return false;
  return keys.length === entry.keys.length && !keys.includes("*") ? entry.text.trim() !== "" : isPassage(entry);
}

function spanOfKey(path: string, source: string, { offset, start }: Entry): Span {
  const column = offset - source.lastIndexOf("\n", offset - 1);
  const key = /^[^:=\n]*/.exec(source.slice(offset, start))?.[0].trimEnd() ?? "";
  return { ...lineSpan(path, lineAt(source, offset)), column, endColumn: column + Math.max(key.length, 1) };
}

class DataFiles {
  readonly result: DataPrompts = { prompts: [], gaps: [], named: new Map() };
  private readonly loading: DataLoading;
  private readonly reads = new Map<string, SentRead[]>();
  private readonly readsByKind = new Map<string, SentRead[]>();
  private readonly kinds: Map<string, string[]>;

  constructor(
    private readonly wiring: Wiring,
    sent: readonly SentRead[],
    private readonly isConfigured: (path: string) => boolean,
  ) {
    this.loading = new DataLoading(wiring);
    for (const read of sent) {
      for (const path of filesOfRead(wiring, read).filter(isDataFile)) {
        addTo(this.reads, path, read);
        if (!this.readsByKind.get(kindOf(path))?.includes(read)) addTo(this.readsByKind, kindOf(path), read);
      }
    }
    const { productionFiles, snapshot } = wiring.codebase;
    const files = snapshot.paths.filter((it) => isDataFile(it) && (productionFiles.has(it) || isConfigured(it)));
    this.kinds = indexBy(files, kindOf);
    for (const path of files) if (this.isWorthParsing(path)) this.add(path);
  }

  private conventionOf(path: string): DataConvention | undefined {
    const { snapshot } = this.wiring.codebase;
    const isMarked = ({ marker }: DataConvention): boolean =>
      marker === undefined || foldersAbove(path).some((folder) => snapshot.has(joinPath(folder, marker)));
    return CONVENTIONS.find(({ row, matches }) => matches(path) && isMarked(row))?.row;
  }

  private isWorthParsing(path: string): boolean {
    const { codebase } = this.wiring;
    if (this.isConfigured(path)) return true;
    if (this.reads.has(path) && !isRecord(nameOf(path))) return codebase.textOf(path).length <= LONGEST_SENT_FILE;
    const convention = this.conventionOf(path);
    if (convention) return convention.keys.some((key) => codebase.textOf(path).includes(key));
    if (isRecord(path) || isTranslatedCopy(path, this.kinds.get(kindOf(path)) ?? [])) return false;
    if (codebase.snapshot.linkTarget(path) !== undefined) return false;
    return (
      this.readsByKind.has(kindOf(path)) ||
      codebase.remember("data-signs", path, () => mayHoldPrompts(path, codebase.textOf(path)))
    );
  }

  private add(path: string): void {
    const { codebase } = this.wiring;
    const source = codebase.textOf(path);
    const data = codebase.remember("data", path, () => readData(path, source));
    const whole = this.reads.get(path)?.filter(({ keys }) => keys.length === 0) ?? [];
    const isText = whole.length > 0 && (data.fault !== undefined || data.entries.some(({ text }) => isProse(text, 4)));
    if (isText || (data.isTemplate && isInPromptPlace(path))) this.addWhole(path, source, whole);
    else if (!data.fault) this.addEntries(path, source, data);
    else this.result.gaps.push({ path, line: data.fault.line, reason: `the file ${data.fault.reason}` });
  }

  private addWhole(path: string, text: string, reads: SentRead[]): void {
    this.keep({
      id: path,
      kind: "file",
      span: { ...lineSpan(path), endColumn: text.search(/$/m) + 1 },
      status: "live",
      evidence: reads.length > 0 ? "sent" : "declared",
      roles: rolesOf(reads),
      text,
      loaders: this.loading.loadersOf(path),
    });
  }

  private addEntries(path: string, source: string, { entries }: Data): void {
    const reads = this.reads.get(path) ?? [];
    const host = this.conventionOf(path);
    const found = this.promptsAmong(path, entries, host);
    if (found.length === 0) return;
    const loaders = host ? [] : this.loading.loadersOf(path);
    const mayBeDead = !host && reads.length === 0 && found.some(([, evidence]) => evidence === "declared");
    const fileDeath = mayBeDead ? this.loading.deathOf(path, this.kinds.get(kindOf(path)) ?? []) : undefined;
    for (const [entry, evidence] of found) {
      const span = spanOfKey(path, source, entry);
      const name = entry.keys.join(".") || "default";
      const death = fileDeath ?? (evidence === "declared" ? this.deathOfEntry(path, entry, reads) : undefined);
      const text = host?.expression ? entry.text.replace(host.expression, "‹$1›") : entry.text;
      this.keep({
        id: `${path}#${name}`,
        kind: "constant",
        span,
        status: host ? "convention" : death ? "dead" : "live",
        evidence,
        roles: rolesOf(reads.filter((read) => takes(read, entry))),
        text,
        sourceLines: sourceLinesOf(source, entry),
        loaders: death ? [] : loaders,
        ...(host && { convention: { host: host.host, effect: "on-demand" } }),
        ...(death && { death }),
        ...(fileDeath && { owner: { name: nameOf(path), span } }),
      });
    }
  }

  private promptsAmong(path: string, entries: Entry[], host?: DataConvention): [Entry, Evidence][] {
    const reads = this.reads.get(path) ?? [];
    const alike = this.readsByKind.get(kindOf(path)) ?? [];
    const signs = host ? undefined : evidenceIn(path, entries);
    const isDeclared = (entry: Entry): boolean => {
      const last = entry.keys.at(-1) ?? "";
      if (host) return host.keys.includes(last) && /\p{L}/u.test(entry.text.replace(host.expression ?? "", ""));
      const isLike = ({ keys }: SentRead): boolean => keys.length === entry.keys.length && keys.at(-1) === last;
      return isPassage(entry) && (this.isConfigured(path) || alike.some(isLike));
    };
    return entries.flatMap((entry): [Entry, Evidence][] => {
      if (reads.some((read) => takes(read, entry))) return [[entry, "sent"]];
      const evidence = isDeclared(entry) ? "declared" : signs?.get(entry);
      return evidence ? [[entry, evidence]] : [];
    });
  }

  /** An entry is dead if every read turns off before it, at a key that no code spells. */
  private deathOfEntry(path: string, entry: Entry, reads: SentRead[]): Death | undefined {
    if (reads.length === 0 || reads.some(({ keys }) => keys.length === 0 || keys.includes("*"))) return undefined;
    const key = entry.keys[Math.max(...reads.map((read) => agreement(read, entry)))];
    const isUnread = key !== undefined && /\D/.test(key) && this.loading.isKeyUnread(path, key);
    return isUnread ? { cause: "unnamed", evidence: [] } : undefined;
  }

  private keep(prompt: Prompt): void {
    this.result.prompts.push(prompt);
    if (prompt.death) return;
    const { text, span, sourceLines } = prompt;
    const { productionFiles } = this.wiring.codebase;
    const name = (file: string, offset: number): void => {
      const row = lineAt(text, offset);
      const remark = { span: lineSpan(span.path, sourceLines?.[row - 1] ?? row), message: "named in this prompt" };
      addTo(this.result.named, file, remark);
    };
    const placesOf = (written: string): string[] => foldersAbove(span.path).map((it) => joinPath(it, written));
    for (const { path, offset } of filesNamedIn(text)) {
      const file = placesOf(path.replace(/^@\{?/, "")).find((it) => productionFiles.has(it));
      if (file !== undefined) name(file, offset);
    }
    // Gemini injects every file beneath a folder.
    for (const { 1: written = "", index } of text.matchAll(/@\{([^{}\n]+)\}/g)) {
      const folder = placesOf(written).find((it) => it !== "" && this.wiring.codebase.hasFolder(it));
      if (folder !== undefined)
        for (const file of productionFiles) if (file.startsWith(`${folder}/`)) name(file, index);
    }
  }
}

/** The prompts in JSON, YAML and TOML files. */
export function dataPromptsOf(
  wiring: Wiring,
  sent: readonly SentRead[],
  isConfigured: (path: string) => boolean,
): DataPrompts {
  return new DataFiles(wiring, sent, isConfigured).result;
}
