// Keeps one comment on a pull request up to date. https://docs.github.com/en/rest/issues/comments
const TIMEOUT = 30_000;

export class PullRequest {
  #api;
  #token;
  #issues;
  #number;

  constructor({ api, token, repository, number }) {
    this.#api = api.replace(/\/$/, "");
    this.#token = token;
    this.#issues = `${this.#api}/repos/${repository}/issues`;
    this.#number = number;
  }

  /** Rewrites our comment that starts with `marker`. If there is none, it adds one only if `isNews`. */
  async keepComment(marker, text, isNews) {
    const body = `${marker}\n${text}`;
    const own = await this.#ownComment(marker);
    if (own && own.body !== body) await this.#call("PATCH", `${this.#issues}/comments/${own.id}`, { body });
    if (!own && isNews) await this.#call("POST", `${this.#issues}/${this.#number}/comments`, { body });
  }

  async #ownComment(marker) {
    for (let url = `${this.#issues}/${this.#number}/comments?per_page=100`; url;) {
      const response = await this.#call("GET", url);
      for (const comment of await response.json()) {
        if (comment.body?.startsWith(marker) && (await this.#isOwn(comment))) return comment;
      }
      const next = /<([^>]+)>;\s*rel="next"/.exec(response.headers.get("link") ?? "")?.[1];
      url = next && new URL(next, url).href;
    }
    return undefined;
  }

  /** A person may have pasted the report. The workflow's own token writes as a bot, and may not ask who it is. */
  async #isOwn({ user }) {
    if (user?.type !== "User") return true;
    const response = await this.#call("GET", `${this.#api}/user`).catch(() => undefined);
    return (await response?.json())?.login === user.login;
  }

  async #call(method, url, data) {
    if (new URL(url).origin !== new URL(this.#api).origin) throw new Error("the next page lies on another server");
    const response = await fetch(url, {
      method,
      headers: {
        accept: "application/vnd.github+json",
        authorization: `Bearer ${this.#token}`,
        "content-type": "application/json",
        "user-agent": "promptwire",
      },
      body: data && JSON.stringify(data),
      signal: AbortSignal.timeout(TIMEOUT),
    });
    if (response.ok) return response;
    const isRefused = response.status === 403 || response.status === 404;
    const remedy = isRefused ? "; it needs `pull-requests: write`, which a fork's pull request never has" : "";
    throw new Error(`GitHub answered ${response.status}${remedy}`);
  }
}
