// The box that takes `3 imp`. Enter adds the card that is named, or the suggestion that is marked.

import { isComposing, onTextChange } from "../../core/composing.js";
import { signed } from "./status.js";

const TYPING_PAUSE_MS = 80;

export class QuickAdd {
  #options = [];
  #marked = -1;
  #timer;
  #waiting = 0;
  #doubts = [];
  #composing = false;
  #lastTaken;
  entered = Promise.resolve(); // Done when every line that was entered has been read.

  // `listener` has changed(), and take(option), which gives the server's answer.
  constructor(form, listener) {
    Object.assign(this, { form, listener, box: form.querySelector("input") });
    this.list = form.querySelector("[role=listbox]");
    this.note = form.querySelector("[role=status]");
    onTextChange(this.box, () => {
      clearTimeout(this.#timer);
      this.#mark(-1);
      this.#timer = setTimeout(() => this.#suggest(), TYPING_PAUSE_MS);
    });
    this.box.addEventListener("keydown", (event) => this.#onKey(event));
    this.box.addEventListener("blur", () => this.#show([]));
    this.box.addEventListener("compositionstart", () => (this.#composing = true));
    this.box.addEventListener("compositionend", () => (this.#composing = false));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      // The input method would put its last syllable into the emptied box.
      if (!this.#composing) this.#enter(this.#options[this.#marked]);
    });
    addEventListener("beforeunload", (event) => this.busy && event.preventDefault());
    // The box keeps the focus, or the list would close before the click lands.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  get busy() {
    return this.#waiting > 0;
  }

  #onKey(event) {
    const count = this.#options.length;
    if (isComposing(event) || !count) return;
    if (event.key === "Escape") this.#show([]);
    else if (event.key === "ArrowUp") this.#mark((Math.max(this.#marked, 0) + count - 1) % count);
    else if (event.key === "ArrowDown") this.#mark((this.#marked + 1) % count);
    else return;
    event.preventDefault();
  }

  // The box is free for the next line at once, and lines are taken in the order of their typing.
  #enter(option) {
    const text = this.box.value.trim();
    if (!text) return;
    if (this.#composing) {
      this.box.blur(); // Which ends the composition.
      this.box.focus();
    }
    clearTimeout(this.#timer);
    this.box.value = "";
    this.#show([]);
    // A line that failed stays on show until the player has stopped typing ahead of the answers.
    if (!this.#waiting) this.#doubts = [];
    this.#waiting++;
    this.listener.changed();
    const reading = option ? { options: [option] } : this.#read(text);
    this.entered = this.entered.then(async () => this.#settle(text, await reading));
  }

  #settle(text, reading) {
    this.#waiting--;
    const { options = [], doubt } = reading ?? { doubt: `${this.form.dataset.failure} ${text}` };
    if (doubt) this.#doubt(doubt);
    else this.#take(options[0]);
    this.listener.changed();
    if (!doubt || this.box.value || this.#waiting) return;
    this.box.value = text;
    this.#show(options);
    this.#mark(0);
  }

  // Only the server knows what a line did: the deck may hold fewer copies, or be full.
  async #take(option) {
    const { waiting, unchanged, notHeld } = this.form.dataset;
    const { name, label, zone, step } = (this.#lastTaken = option);
    this.#say(`${waiting} ${label} · ${zone}`);
    const { deck, errors } = await this.listener.take(option);
    if (!deck) this.#doubt(`${label}: ${errors.join(" ")}`);
    else if (!deck.changed) this.#doubt(`${step.op === "lead" ? unchanged : notHeld} ${name} · ${zone}`);
    else if (option === this.#lastTaken) this.#say(`✓ ${step.op === "lead" ? "" : signed(deck.added)} ${name} · ${zone}`);
  }

  #doubt(text) {
    this.#doubts.push(text);
    this.#say("");
  }

  #say(text) {
    this.note.textContent = this.#doubts.join(" ") || text;
    this.note.classList.toggle("doubt", this.#doubts.length > 0);
  }

  async #suggest() {
    const text = this.box.value;
    const reading = text.trim() ? await this.#read(text) : null;
    const wanted = text === this.box.value && this.box === document.activeElement;
    if (wanted && this.#marked < 0) this.#show(reading?.options ?? []);
  }

  #read(q) {
    return fetch(`${this.form.dataset.url}?${new URLSearchParams({ q })}`, { signal: AbortSignal.timeout(15_000) })
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
  }

  #show(options) {
    this.#options = options;
    this.list.replaceChildren(...options.map((option, place) => this.#item(option, place)));
    this.list.hidden = !options.length;
    this.box.setAttribute("aria-expanded", !this.list.hidden);
    this.#mark(-1);
  }

  #item(option, place) {
    const item = Object.assign(document.createElement("li"), { id: `quick-option-${place}` });
    const zone = Object.assign(document.createElement("span"), { className: "muted small" });
    zone.append(option.zone);
    item.append(option.label, " ", zone);
    item.setAttribute("role", "option");
    item.addEventListener("click", () => this.#enter(option));
    return item;
  }

  #mark(place) {
    this.#marked = place;
    const marked = this.list.children[place];
    for (const item of this.list.children) item.setAttribute("aria-selected", item === marked);
    if (marked) this.box.setAttribute("aria-activedescendant", marked.id);
    else this.box.removeAttribute("aria-activedescendant");
  }
}
