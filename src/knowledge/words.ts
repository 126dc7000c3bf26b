/** The source of a pattern that matches any one of the words, each as it is written. */
export function oneOf(words: Iterable<string>): string {
  return `(?:${Array.from(words, (word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})`;
}
