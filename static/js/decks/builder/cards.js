// A closer look at a card: its face beside the pointer, and its details in a dialog.

import { parse, patch } from "../../core/patch.js";

export function showFacesOnHover(panel, image) {
  panel.addEventListener("pointerover", ({ target, pointerType }) => {
    const name = pointerType === "mouse" && target.closest("[data-face]");
    const { left } = panel.parentElement.getBoundingClientRect();
    image.hidden = !name;
    if (!name) return;
    image.src = name.dataset.face;
    const { width, height } = image.getBoundingClientRect();
    const top = name.getBoundingClientRect().top - height / 2;
    image.hidden = left < width;
    image.style.left = `${left - width - 12}px`;
    image.style.top = `${Math.max(8, Math.min(top, innerHeight - height - 8))}px`;
  });
  panel.addEventListener("pointerleave", () => (image.hidden = true));
}

export class CardDialog {
  #card;

  constructor(dialog, deckUrl, onShown) {
    Object.assign(this, { dialog, deckUrl, onShown });
    dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  }

  get name() {
    return this.dialog.querySelector("#card-title")?.textContent;
  }

  // Gives false where the site does not answer.
  async open(card) {
    this.#card = card;
    const loaded = await this.#load();
    if (loaded && !this.dialog.open) this.dialog.showModal();
    return loaded !== false;
  }

  refresh() {
    if (this.dialog.open) this.#load();
  }

  async #load() {
    const request = (this.latest = fetch(`${this.deckUrl}cards/${this.#card}/`));
    const html = await request.then((answer) => answer.ok && answer.text()).catch(() => null);
    if (request !== this.latest) return null;
    if (!html) return false;
    patch(this.dialog, parse(html));
    this.onShown();
    if (!this.dialog.contains(document.activeElement)) this.dialog.querySelector("[autofocus]").focus();
    return true;
  }
}
