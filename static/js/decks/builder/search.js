// The search beside the deck. It follows the typing, and keeps its state in the address.

import { isComposing } from "../../core/composing.js";
import { parse } from "../../core/patch.js";

const TYPING_PAUSE_MS = 150;

export class Search {
  #timer;
  #request;

  constructor(form, results, failure, onShown) {
    Object.assign(this, { form, results, failure, onShown });
    form.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.run(), TYPING_PAUSE_MS);
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.run();
    });
    form.elements.q.addEventListener("keydown", async (event) => {
      if (event.key !== "ArrowDown" || isComposing(event)) return;
      await this.run(); // What is shown may be the answer to fewer letters.
      this.#focusFirst();
    });
    results.addEventListener("click", async (event) => {
      const facet = event.target.closest(".builder-facets a");
      if (facet) {
        event.preventDefault();
        await this.set({ q: new URL(facet.href).searchParams.get("q") ?? "" }).run();
        document.getElementById(facet.id)?.focus({ preventScroll: true });
      }
      const button = event.target.closest("button");
      if (button?.dataset.page) this.#more(button.dataset.page);
      if (button?.hasAttribute("data-show-all")) this.set({ all: true, pick: "" }).run();
    });
  }

  get picking() {
    return this.form.elements.pick.value;
  }

  set({ all, ...texts }) {
    if (all !== undefined) this.form.elements.all.checked = all;
    for (const [name, text] of Object.entries(texts)) this.form.elements[name].value = text;
    return this;
  }

  async run() {
    clearTimeout(this.#timer);
    const query = this.#query();
    history.replaceState(null, "", `${query}` ? `?${query}` : location.pathname);
    const found = await this.#fetch(query);
    if (!found) return;
    const focused = this.results.contains(document.activeElement);
    this.results.replaceChildren(found);
    if (focused) this.#focusFirst({ preventScroll: true });
    // The box stays in view while the page scrolls, but the first results may not have.
    if (this.results.getBoundingClientRect().top < 0) scrollTo(0, 0);
    this.onShown();
  }

  async #more(page) {
    const query = this.#query();
    query.set("page", page);
    const found = await this.#fetch(query);
    if (!found?.querySelector(".offers")) return;
    const first = found.querySelector(".offer button");
    this.results.querySelector(".offers").append(...found.querySelector(".offers").children);
    this.results.querySelector(".pager").replaceWith(found.querySelector(".pager"));
    first?.focus({ preventScroll: true });
    this.onShown();
  }

  #focusFirst(options) {
    (this.results.querySelector("[data-stop]") ?? this.form.elements.q).focus(options);
  }

  #query() {
    return new URLSearchParams([...new FormData(this.form)].filter(([, value]) => value));
  }

  // Gives nothing where the request fails, or a later one overtakes it.
  async #fetch(query) {
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    const html = await fetch(`${this.form.dataset.url}?${query}`, { signal })
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    if (signal.aborted) return null;
    this.failure.hidden = html !== null;
    return html === null ? null : parse(html);
  }
}
