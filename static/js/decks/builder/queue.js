// Changes on their way to the server. Each is sent until the server answers it, in order, and
// outlives a reload. Its key lets the server apply it once, however often it arrives.

const TIMEOUT_MS = 15_000;
const LONGEST_PAUSE_MS = 15_000;
const REFUSALS = [400, 413, 422];

export class ChangeQueue {
  #waiting;
  #sending = false;
  #failures = 0;
  #timer;
  #lastStamp = 0;
  #whenSaved = [];

  // `listener` has saved(deck), refused(messages) and status(state, cause).
  constructor(url, deckId, listener) {
    this.url = url;
    this.listener = listener;
    this.store = new Store(`cardbase:deck:${deckId}:`);
    this.#waiting = this.store.changes();
    addEventListener("online", () => this.send());
    addEventListener("beforeunload", (event) => {
      if (!this.idle && (this.#failures || !this.store.works)) event.preventDefault();
    });
  }

  get idle() {
    return this.#waiting.length === 0;
  }

  push(...steps) {
    const change = { key: this.#newKey(), steps };
    this.#waiting.push(change);
    this.store.keep(change);
    this.send();
  }

  saved() {
    return this.idle ? Promise.resolve() : new Promise((done) => this.#whenSaved.push(done));
  }

  async send() {
    if (this.#sending || this.idle) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    if (!this.#failures) this.listener.status("saving");
    let cause;
    try {
      while (!this.idle && !cause) cause = await this.#sendFirst();
    } finally {
      this.#sending = false;
    }
    this.listener.status(cause ? "failed" : "saved", cause);
    if (cause) {
      const pause = Math.min(500 * 2 ** this.#failures++, LONGEST_PAUSE_MS);
      this.#timer = setTimeout(() => this.send(), pause);
    } else {
      for (const done of this.#whenSaved.splice(0)) done();
    }
  }

  // Gives the cause of a failure that is worth another try.
  async #sendFirst() {
    const [change] = this.#waiting;
    const response = await post(this.url, change).catch(() => null);
    if (!response) return "offline";
    const answer = await response.json().catch(() => null);
    const refused = REFUSALS.includes(response.status);
    // A proxy's own page may say 200 too, so only the deck itself counts as an answer.
    if (!refused && !(response.ok && answer?.version)) {
      return [401, 403, 404].includes(response.status) ? "denied" : "offline";
    }
    this.#failures = 0;
    this.#waiting.shift();
    this.store.forget(change);
    if (refused) this.listener.refused(answer?.errors ?? []);
    else this.listener.saved(answer);
  }

  // Keys sort by age. `randomUUID` would not do: it is missing from pages served without TLS.
  #newKey() {
    this.#lastStamp = Math.max(Date.now(), this.#lastStamp + 1);
    return [this.#lastStamp, ...crypto.getRandomValues(new Uint32Array(2))].join("-");
  }
}

function post(url, change) {
  // From the cookie and not the page, since signing in from another tab replaces it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  return fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: JSON.stringify(change),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

// One item for each change, so that two tabs never overwrite each other's.
class Store {
  works = true;

  constructor(prefix) {
    this.prefix = prefix;
  }

  changes() {
    const read = () =>
      Object.keys(localStorage)
        .filter((name) => name.startsWith(this.prefix))
        .sort()
        .map((name) => JSON.parse(localStorage.getItem(name)))
        .filter(Boolean);
    return this.#try(read) ?? [];
  }

  keep(change) {
    this.#try(() => localStorage.setItem(this.prefix + change.key, JSON.stringify(change)));
  }

  forget(change) {
    this.#try(() => localStorage.removeItem(this.prefix + change.key));
  }

  // A browser may forbid storage, or have none left.
  #try(action) {
    try {
      return action();
    } catch {
      this.works = false;
    }
  }
}
