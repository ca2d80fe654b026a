// The box that takes `3 imp`. Enter adds the card that is named, or the suggestion that is marked.

const TYPING_PAUSE_MS = 80;

export class QuickAdd {
  #options = [];
  #marked = -1;
  #timer;
  #waiting = 0;
  #doubts = [];
  #entered = Promise.resolve();

  constructor(form, take) {
    Object.assign(this, { form, take, box: form.querySelector("input") });
    this.list = form.querySelector("[role=listbox]");
    this.note = form.querySelector("[role=status]");
    this.box.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#mark(-1);
      this.#timer = setTimeout(() => this.#suggest(), TYPING_PAUSE_MS);
    });
    this.box.addEventListener("keydown", (event) => this.#onKey(event));
    this.box.addEventListener("blur", () => this.#show([]));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#enter(this.#options[this.#marked]);
    });
    // The box keeps the focus, or the list would close before the click lands.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  #onKey(event) {
    const count = this.#options.length;
    if (event.isComposing || !count) return;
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
    clearTimeout(this.#timer);
    this.box.value = "";
    this.#show([]);
    // A line that failed stays on show until the player has stopped typing ahead of the answers.
    if (!this.#waiting) this.#doubts = [];
    this.#waiting++;
    const reading = option ? { options: [option] } : this.#read(text);
    this.#entered = this.#entered.then(async () => this.#settle(text, await reading));
  }

  #settle(text, reading) {
    this.#waiting--;
    const { options = [], doubt } = reading ?? { doubt: `${this.form.dataset.failure} ${text}` };
    if (doubt) this.#doubts.push(doubt);
    else this.take(options[0].step);
    this.note.textContent = this.#doubts.join(" ") || `✓ ${options[0].label} · ${options[0].zone}`;
    this.note.classList.toggle("doubt", this.#doubts.length > 0);
    if (!doubt || this.box.value || this.#waiting) return;
    this.box.value = text;
    this.#show(options);
    this.#mark(0);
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
