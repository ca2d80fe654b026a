// The deck's name, format and date. What is typed is saved at a pause, and when the box is left.

const TYPING_PAUSE_MS = 1500;
const byId = (id) => document.getElementById(id);

// A date box gives a date at every digit of its year: 0002, 0020, 0202.
const isWholeDate = (box) => !box.validity.badInput && !box.value.startsWith("0");

export class Settings {
  #typed = new Map(); // Each box that holds something unsaved, with its timer.
  #shown = {};
  #boxes = new Map([
    [byId("deck-name"), { key: "name", step: (name) => ({ op: "rename", name }), whole: (box) => box.value.trim() }],
    [byId("deck-format"), { key: "format", step: (format) => ({ op: "format", format }), whole: () => true }],
    [byId("deck-date"), { key: "as_of", step: (on) => ({ op: "date", on: on || null }), whole: isWholeDate }],
  ]);

  constructor(save, onTyping) {
    Object.assign(this, { save, onTyping });
    for (const box of this.#boxes.keys()) {
      box.addEventListener("input", () => this.#wait(box));
      box.addEventListener("blur", () => this.#finish(box));
      // An input method may go on composing after Enter, so this leaves the box's text alone.
      box.addEventListener("keydown", ({ key }) => key === "Enter" && this.#saveIfWhole(box));
    }
    byId("deck-format").addEventListener("change", ({ target }) => this.#finish(target));
  }

  get typing() {
    return this.#typed.size > 0;
  }

  saveTyped() {
    for (const box of this.#typed.keys()) this.#saveIfWhole(box);
  }

  show(deck) {
    for (const [box, { key }] of this.#boxes) {
      const [old, value] = [this.#shown[key], deck[key] ?? ""];
      this.#shown[key] = value;
      // The server trims a name, which must not take a space from between two words being typed.
      const inUse = box === document.activeElement && (old === value || tidy(box.value) === tidy(value));
      if (!this.#typed.has(box) && !inUse && box.value !== value) box.value = value;
    }
  }

  #wait(box) {
    clearTimeout(this.#typed.get(box));
    this.#typed.set(box, setTimeout(() => this.#saveIfWhole(box), TYPING_PAUSE_MS));
    this.onTyping();
  }

  #saveIfWhole(box) {
    const { key, step, whole } = this.#boxes.get(box);
    if (!this.#typed.has(box) || !whole(box)) return;
    clearTimeout(this.#typed.get(box));
    this.#typed.delete(box);
    if (tidy(box.value) === tidy(this.#shown[key])) this.onTyping();
    else this.save(step(box.value));
  }

  // A blank name or half a date gives way to what the deck has.
  #finish(box) {
    this.#saveIfWhole(box);
    clearTimeout(this.#typed.get(box));
    this.#typed.delete(box);
    box.value = this.#shown[this.#boxes.get(box).key];
    this.onTyping();
  }
}

function tidy(text) {
  return text.normalize().trim().replace(/\s+/g, " ");
}
