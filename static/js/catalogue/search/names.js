// Makes a search box a combobox of card names. Choosing a name opens its card.

import { isComposing, onTextChange } from "../../core/composing.js";

const TYPING_PAUSE_MS = 80;
const STEPS = { ArrowDown: 1, ArrowUp: -1 };
let boxes = 0;

export class NameOptions {
  #timer;
  #request;

  constructor(box) {
    this.box = box;
    this.list = document.createElement("ul");
    Object.assign(this.list, { id: `names-${++boxes}`, className: "name-options" });
    this.list.setAttribute("role", "listbox");
    this.list.setAttribute("aria-label", box.dataset.namesLabel);
    box.after(this.list);
    box.setAttribute("role", "combobox");
    box.setAttribute("aria-autocomplete", "list");
    box.setAttribute("aria-controls", this.list.id);
    this.#close();

    onTextChange(box, () => {
      this.#cancel();
      this.#select(null);
      this.#timer = setTimeout(() => this.#open(), TYPING_PAUSE_MS);
    });
    box.addEventListener("keydown", (event) => this.#onKey(event));
    box.addEventListener("blur", () => this.#close());
    box.form.addEventListener("submit", () => this.#close());
    addEventListener("popstate", () => this.#close());
    // The box keeps the focus, or the list would close before the click lands.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
    this.list.addEventListener("click", ({ target }) => this.#choose(target.closest("li")));
  }

  get #selected() {
    return this.list.querySelector("[aria-selected=true]");
  }

  #onKey(event) {
    if (isComposing(event)) return;
    const step = STEPS[event.key];
    if (step && this.list.hidden) this.#open();
    else if (step) this.#move(step);
    else if (event.key === "Enter" && this.#selected) this.#choose(this.#selected);
    else if (event.key === "Escape" && !this.list.hidden) this.#close();
    else return;
    event.preventDefault();
  }

  #move(step) {
    const stops = [null, ...this.list.children]; // The first stop is the box itself.
    this.#select(stops.at((stops.indexOf(this.#selected) + step) % stops.length));
  }

  #select(option) {
    for (const each of this.list.children) each.setAttribute("aria-selected", each === option);
    if (option) this.box.setAttribute("aria-activedescendant", option.id);
    else this.box.removeAttribute("aria-activedescendant");
  }

  #choose(option) {
    if (!option) return;
    this.#close();
    location.assign(option.dataset.url);
  }

  async #open() {
    this.#cancel();
    const { signal } = (this.#request = new AbortController());
    const query = new URLSearchParams({ q: this.box.value });
    const html = await fetch(`${this.box.dataset.namesUrl}?${query}`, { signal })
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    if (signal.aborted) return;
    this.#show([...new DOMParser().parseFromString(html, "text/html").querySelectorAll("li")]);
  }

  #close() {
    this.#cancel();
    this.#show([]);
  }

  #show(options) {
    options.forEach((option, place) => (option.id = `${this.list.id}-${place}`));
    this.list.replaceChildren(...options);
    this.list.hidden = !options.length;
    this.box.setAttribute("aria-expanded", !this.list.hidden);
    this.#select(null);
  }

  #cancel() {
    clearTimeout(this.#timer);
    this.#request?.abort();
  }
}
