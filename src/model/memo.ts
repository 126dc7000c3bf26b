/**
 * A store of JSON-able results that persists between runs of one build of the tool. A key must cover everything that
 * its value depends on, such as the path and its content key. `get` gives a fresh copy of what `set` was given.
 */
export interface Memo {
  get<T>(kind: string, key: string): T | undefined;
  set(kind: string, key: string, value: unknown): void;
}
