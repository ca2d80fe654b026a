// A deck's unsaved changes, oldest first. All tabs of a browser share them, and they outlive a tab.

const BROWSER_ITEM = "cardbase:browser";
const random = () => crypto.getRandomValues(new Uint32Array(1))[0];

export class ChangeStore {
  #unstored = new Map(); // What the browser would not keep.
  #browser = random();

  // `onChange` is called when another tab adds or removes a change.
  constructor(deckId, onChange) {
    this.prefix = `cardbase:deck:${deckId}:`;
    addEventListener("storage", ({ key }) => key?.startsWith(this.prefix) && onChange());
  }

  get keepsAll() {
    return this.#unstored.size === 0;
  }

  changes() {
    const read = () =>
      Object.keys(localStorage)
        .filter((name) => name.startsWith(this.prefix))
        .map((name) => JSON.parse(localStorage.getItem(name)))
        .filter(Boolean);
    return [...(attempt(read) ?? []), ...this.#unstored.values()].sort((a, b) => madeAt(a) - madeAt(b));
  }

  // One item for each change, so that two tabs never overwrite each other's.
  add(contents) {
    const change = { key: this.#newKey(), ...contents };
    this.#unstored.set(change.key, change);
    attempt(() => {
      localStorage.setItem(this.prefix + change.key, JSON.stringify(change));
      this.#unstored.delete(change.key);
    });
    return change;
  }

  forget(key) {
    this.#unstored.delete(key);
    attempt(() => localStorage.removeItem(this.prefix + key));
  }

  // A key is the time, a random number, and a number that stands for this browser.
  #newKey() {
    attempt(() => {
      this.#browser = localStorage.getItem(BROWSER_ITEM) ?? this.#browser;
      localStorage.setItem(BROWSER_ITEM, this.#browser);
    });
    const time = Math.max(Date.now(), ...this.changes().slice(-1).map((last) => madeAt(last) + 1));
    return [time, random(), this.#browser].join("-");
  }
}

export function madeAt(change) {
  return Number(change.key.split("-")[0]);
}

// A browser may forbid storage, or have none left.
function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
