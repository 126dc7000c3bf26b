// https://tc39.es/ecma262/#sec-properties-of-the-array-prototype-object

/** Where a method of arrays lets the items go. */
export interface ListMethod {
  /** How many parameters of its callback are items. */
  shows?: 1 | 2;
  /** Whether its result is a list of the same items, or one of them. */
  gives?: "list" | "item";
  /** Whether its arguments become items. */
  adds?: true;
}

const ROWS: [names: string[], method: ListMethod][] = [
  [["map", "flatMap", "forEach", "some", "every", "findIndex"], { shows: 1 }],
  [["filter"], { shows: 1, gives: "list" }],
  [["find", "findLast"], { shows: 1, gives: "item" }],
  [["sort", "toSorted"], { shows: 2, gives: "list" }],
  [["slice", "concat", "reverse", "toReversed"], { gives: "list" }],
  [["at", "pop", "shift"], { gives: "item" }],
  [["push", "unshift"], { adds: true }],
];

export const LIST_METHODS: ReadonlyMap<string, ListMethod> = new Map(
  ROWS.flatMap(([names, method]) => names.map((name) => [name, method])),
);
