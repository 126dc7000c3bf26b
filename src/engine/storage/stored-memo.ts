import type { Memo } from "../../model/memo.js";
import type { Store } from "./store.js";

/** Results that a run did not use are kept for other branches, up to this many for each that it used. */
const SPARE_PER_USED = 2;
const LEAST_SPARE = 2000;
/** So few new results are worked out again sooner than their whole shelf is written. */
const NEGLIGIBLE_SHARE = 1 / 400;

/** The values of one kind as JSON, parsed only when asked for. Keys are JSON too, so they hold no tab or line break. */
interface Shelf {
  earlier: Map<string, string>;
  used: Map<string, string>;
  changes: number;
}

/** A memo with one entry of the store for each repository and kind. Without a store it lasts for one run. */
export class StoredMemo implements Memo {
  readonly #shelves = new Map<string, Shelf>();
  readonly #distrusted = new Set<string>();

  constructor(
    private readonly store: Store | undefined,
    private readonly root: string,
  ) {}

  get<T>(kind: string, key: string): T | undefined {
    const { earlier, used } = this.#shelf(kind);
    const name = JSON.stringify(key);
    const json = used.get(name) ?? earlier.get(name);
    if (json === undefined) return undefined;
    used.set(name, json);
    return JSON.parse(json) as T;
  }

  set(kind: string, key: string, value: unknown): void {
    if (value === undefined) return;
    const shelf = this.#shelf(kind);
    shelf.used.set(JSON.stringify(key), JSON.stringify(value));
    shelf.changes++;
  }

  /** Says that what was read under a content key is not what it stands for. No result that names it is saved. */
  distrust(contentKey: string): void {
    this.#distrusted.add(contentKey);
  }

  save(): void {
    for (const [kind, shelf] of this.#shelves) {
      if (shelf.changes <= shelf.used.size * NEGLIGIBLE_SHARE) continue;
      const lines = this.#worthKeeping(shelf).map(([name, json]) => `${name}\t${json}`);
      this.store?.write(this.#keyOf(kind), lines.join("\n"));
    }
  }

  /** Makes ready for another run in this process. If files changed under the last one, nothing of it is kept. */
  age(wasFaithful: boolean): void {
    for (const [kind, shelf] of this.#shelves) {
      const earlier = wasFaithful ? new Map(this.#worthKeeping(shelf)) : shelf.earlier;
      this.#shelves.set(kind, { earlier, used: new Map(), changes: 0 });
    }
    this.#distrusted.clear();
  }

  #worthKeeping({ earlier, used }: Shelf): [name: string, json: string][] {
    const distrusted = [...this.#distrusted].map((key) => JSON.stringify(key).slice(1, -1));
    const spare = [...earlier].filter(([name]) => !used.has(name));
    const kept = [...used, ...spare.slice(0, Math.max(LEAST_SPARE, SPARE_PER_USED * used.size))];
    return kept.filter((entry) => !distrusted.some((key) => entry.some((text) => text.includes(key))));
  }

  #shelf(kind: string): Shelf {
    let shelf = this.#shelves.get(kind);
    if (!shelf) {
      shelf = { earlier: new Map(), used: new Map(), changes: 0 };
      for (const line of this.store?.read(this.#keyOf(kind))?.split("\n") ?? []) {
        const tab = line.indexOf("\t");
        shelf.earlier.set(line.slice(0, tab), line.slice(tab + 1));
      }
      this.#shelves.set(kind, shelf);
    }
    return shelf;
  }

  #keyOf(kind: string): string {
    return JSON.stringify(["memo", this.root, kind]);
  }
}
