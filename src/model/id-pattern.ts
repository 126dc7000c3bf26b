/** Whether a model id fits a key of `expect` or `maxTokens`, in which `*` stands for any characters, slashes too. */
export function matchesId(pattern: string, id: string): boolean {
  const [first = "", ...inner] = pattern.split("*");
  const last = inner.pop();
  if (last === undefined) return id === pattern;
  if (!id.startsWith(first)) return false;
  let from = first.length;
  for (const part of inner) {
    const at = id.indexOf(part, from);
    if (at < 0) return false;
    from = at + part.length;
  }
  return id.endsWith(last) && id.length - last.length >= from;
}
