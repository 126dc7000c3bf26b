/** What ECMAScript and its hosts say of their built-ins. https://tc39.es/ecma262/ */

/** Methods that change the array, Set or Map that they are called on. */
export const MUTATING_METHODS = "push unshift pop shift splice sort reverse fill copyWithin add set delete clear".split(
  " ",
);

/** Methods of collections that call a function with each item, there and then. */
export const VISITING_METHODS =
  "map flatMap filter find findLast findIndex findLastIndex some every forEach reduce reduceRight toSorted".split(" ");

/** Methods of collections that give one item. */
export const ITEM_METHODS = "at get find findLast pop shift".split(" ");

/** Methods of collections that give a number, a boolean, a string or nothing. */
export const SCALAR_METHODS =
  "includes has indexOf lastIndexOf findIndex findLastIndex some every forEach join toString hasOwnProperty".split(" ");

/** Globals whose functions change nothing that a program can read, keep nothing, and give none of their arguments back. */
export const INERT_GLOBALS =
  "console Math JSON Date Intl String Number Boolean RegExp Error TypeError RangeError structuredClone encodeURIComponent decodeURIComponent Object.keys Object.hasOwn Array.isArray".split(
    " ",
  );

/** Functions that give their argument, and functions that give a new collection of its items. */
export const IDENTITY_FUNCTIONS = ["Object.freeze", "Object.seal", "Promise.resolve"];
export const COPYING_FUNCTIONS = ["Array.from", "Object.values", "Set"];

/** Functions of `Object` that change their first argument, other than `assign`. */
export const DEFINING_FUNCTIONS = ["Object.defineProperty", "Object.defineProperties", "Object.setPrototypeOf"];
