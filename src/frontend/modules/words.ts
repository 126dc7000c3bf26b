import { addTo } from "../../model/groups.js";

/** Building an index costs about as much as this many searches. */
const SEARCHES_BEFORE_INDEX = 48;
const WORD = /[\w$\u0080-\uffff]+/g;
const IN_WORD = /[\w$\u0080-\uffff]/;

function* search(text: string, word: string): Generator<number> {
  for (let at = text.indexOf(word); at >= 0 && word !== ""; at = text.indexOf(word, at + word.length)) {
    if (!IN_WORD.test(text.charAt(at - 1) + text.charAt(at + word.length))) yield at;
  }
}

/** Finds whole words in some files. They are searched at first, and indexed once that has become the cheaper way. */
export class WordFinder {
  private searches = 0;
  private index?: Map<string, [path: string, offset: number][]>;

  constructor(
    private readonly paths: readonly string[],
    private readonly textOf: (path: string) => string,
  ) {}

  /** In the order of the files, which are read only as far as the caller goes. */
  *places(word: string): Generator<[path: string, offset: number]> {
    if (++this.searches > SEARCHES_BEFORE_INDEX && word.match(WORD)?.[0] === word)
      yield* this.indexed().get(word) ?? [];
    else for (const path of this.paths) for (const offset of search(this.textOf(path), word)) yield [path, offset];
  }

  /** The first place in each file. */
  *firstPlaces(word: string): Generator<[path: string, offset: number]> {
    let last: string | undefined;
    for (const place of this.places(word)) {
      if (place[0] !== last) yield place;
      last = place[0];
    }
  }

  private indexed(): Map<string, [string, number][]> {
    if (this.index) return this.index;
    this.index = new Map();
    for (const path of this.paths)
      for (const { 0: word, index } of this.textOf(path).matchAll(WORD)) addTo(this.index, word, [path, index]);
    return this.index;
  }
}
