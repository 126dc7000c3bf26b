export type View = "model" | "routers" | "requests" | "prompts" | "tools" | "builders" | "copies" | "findings" | "gaps";

/** All that decides what the page shows. It lives in the URL's hash, so a link shares it and Back restores it. */
export interface State {
  view?: View;
  /** The key of the opened item of the view. */
  item?: string;
  /** The source line to point at in it. */
  line?: string;
  model?: string;
  /** The id that `model` is compared with. */
  versus?: string;
  request?: string;
  search?: string;
  rule?: string;
  severity?: string;
  status?: string;
  sort?: string;
  /** Set when a long list is shown whole. */
  all?: string;
  /** The copies in the two panes. */
  left?: string;
  right?: string;
}

const EDITED = "state-edited";

export function currentState(): State {
  return Object.fromEntries([...new URLSearchParams(location.hash.slice(1))].filter(([, value]) => value !== ""));
}

export function hashOf(state: State): string {
  const fields = (Object.entries(state) as [string, string | undefined][]).filter(([, value]) => value);
  return `#${new URLSearchParams(fields as string[][]).toString().replaceAll("%2F", "/")}`;
}

/** The address of another view or item. The typed ids go along. */
export function addressOf(target: State): string {
  const { model, versus } = currentState();
  return hashOf({ model, versus, ...target });
}

/** Writes a control's value into the URL. A run of edits to one control is one step for Back. */
export function remember(field: keyof State, value: string): void {
  const hash = hashOf({ ...currentState(), [field]: value });
  const entry = { edited: field };
  if ((history.state as typeof entry | null)?.edited === field) history.replaceState(entry, "", hash);
  else history.pushState(entry, "", hash);
  dispatchEvent(new Event(EDITED));
}

export function onEdit(listener: () => void): void {
  addEventListener(EDITED, listener);
}

/** Calls `draw` now and whenever a link, Back or Forward changes the URL. Only a link's target is `isNew`. */
export function onNavigation(draw: (isNew: boolean) => void): void {
  const arrive = (): void => {
    const isNew = history.state === null;
    if (isNew) history.replaceState({}, "");
    draw(isNew);
  };
  addEventListener("popstate", arrive);
  arrive();
}
