const FENCE = /^\s*(`{3,}|~{3,})(.*)$/s;

/** Makes a reader that is given each line in turn, and says whether it belongs to a fenced block, fences included. */
export function fenceReader(): (line: string) => boolean {
  let open: string | undefined;
  return (line) => {
    const [, fence, rest = ""] = FENCE.exec(line) ?? [];
    if (open === undefined) {
      if (fence !== undefined && !rest.includes("`")) open = fence;
      return open !== undefined;
    }
    if (fence?.startsWith(open) && rest.trim() === "") open = undefined;
    return true;
  };
}
