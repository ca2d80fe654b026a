// Changes on their way to the server. Any tab sends the oldest until the server answers it, so
// they apply in order. A change's key lets the server apply it once, however often it arrives.

import { jsonHeaders } from "../../core/forms.js";
import { ChangeStore, madeAt } from "./store.js";

const TIMEOUT_MS = 15_000;
const LONGEST_PAUSE_MS = 15_000;
const TAKEOVER_MS = 500; // A tab that is still open has usually saved its own change by then.
const REFUSALS = [400, 413, 422];
const SMALL_BODY = 10_000; // Only a small request may outlive its page.

export class ChangeQueue {
  cause; // Why the last try failed: "offline", "denied" or "gone".
  #sending = false;
  #failures = 0;
  #timer;
  #whenSaved = [];
  #whenAnswered = new Map();

  // `listener` has answered(change, answer) and changed(). An answer is `{deck}` or `{errors}`.
  constructor({ url, deckId, keeper }, listener) {
    Object.assign(this, { url, keeper, listener });
    this.store = new ChangeStore(deckId, () => this.#follow());
    this.tabs = new BroadcastChannel(`cardbase:deck:${deckId}`);
    this.tabs.addEventListener("message", ({ data }) => this.#settle(data.change, data.answer));
    addEventListener("beforeunload", (event) => {
      if (!this.idle && this.cause !== "gone" && (this.cause || !this.store.keepsAll)) event.preventDefault();
    });
  }

  get waiting() {
    return this.store.changes();
  }

  get idle() {
    return this.waiting.length === 0;
  }

  // `names` has the names of the steps' cards by id, for whichever tab shows them. Gives the answer.
  push(steps, names = {}) {
    const { key } = this.store.add({ steps, names });
    this.listener.changed();
    this.send();
    return new Promise((done) => this.#whenAnswered.set(key, done));
  }

  saved() {
    return this.idle ? Promise.resolve() : new Promise((done) => this.#whenSaved.push(done));
  }

  async send() {
    if (this.#sending || this.idle) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    try {
      do await this.#sendOldest();
      while (!this.idle && !this.cause);
    } finally {
      this.#sending = false;
    }
    this.#report();
    if (!this.cause || this.cause === "gone") return;
    const pause = Math.min(500 * 2 ** this.#failures++, LONGEST_PAUSE_MS);
    this.#timer = setTimeout(() => this.send(), pause);
  }

  // Asks for the deck as it is, and gives nothing where that fails.
  async fetchDeck() {
    const { deck, cause } = await this.#ask({});
    if (deck && this.cause === "gone") this.cause = undefined;
    if (cause === "gone") this.cause = cause;
    this.#report();
    return deck;
  }

  async #sendOldest() {
    const [change] = this.waiting;
    const waited = Math.max(Date.now() - madeAt(change), 0);
    const body = JSON.stringify({ key: change.key, steps: change.steps, waited });
    const answer = await this.#ask({ method: "POST", headers: jsonHeaders(), body, keepalive: body.length < SMALL_BODY });
    this.cause = answer.cause;
    if (answer.cause) return;
    this.tabs.postMessage({ change, answer });
    this.#settle(change, answer);
  }

  async #ask(options) {
    const response = await fetch(this.url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
    const json = await response?.json().catch(() => null);
    // A proxy's own page may say 200 too, so only the deck itself counts as an answer.
    if (response?.ok && json?.version) return { deck: json };
    if (REFUSALS.includes(response?.status)) return { errors: json?.errors ?? [] };
    if (response?.status === 404 && json?.keeper === this.keeper) return { cause: "gone" };
    return { cause: [401, 403, 404].includes(response?.status) ? "denied" : "offline" };
  }

  #settle(change, answer) {
    this.cause = undefined;
    this.#failures = 0;
    this.store.forget(change.key);
    this.listener.answered(change, answer);
    this.#whenAnswered.get(change.key)?.(answer);
    this.#whenAnswered.delete(change.key);
    this.#report();
  }

  #follow() {
    this.#report();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), TAKEOVER_MS);
  }

  #report() {
    const { idle } = this;
    if (idle && this.cause !== "gone") this.cause = undefined;
    this.listener.changed();
    if (idle) for (const done of this.#whenSaved.splice(0)) done();
  }
}
