// <owned-count> changes how many copies of a card the reader owns. <owned-counts> puts one under
// each result of a search.

import { randomKey } from "../../core/forms.js";

const words = document.getElementById("owned-words").dataset;
const [RETRY_MS, TRIES] = [1500, 5];
const REMEMBERED = "counting-cards";

let queue = Promise.resolve(); // One at a time, so that a new visitor gets one collection.
let waiting = 0;

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

async function send(card, change) {
  const body = new URLSearchParams({ ...change, key: randomKey() });
  const options = { method: "POST", body, keepalive: true, headers: { "X-CSRFToken": words.token } };
  for (let tried = 0; tried < TRIES; tried++) {
    const answer = await fetch(words.address.replace(/0\/$/, `${card}/`), options).then((each) => each.json()).catch(() => null);
    if (answer) return answer;
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
  return { error: document.getElementById("request-failed").dataset.offline };
}

class OwnedCount extends HTMLElement {
  #box;
  #unanswered = 0;

  connectedCallback() {
    if (this.#box) return;
    const named = (pattern) => pattern.replace("[name]", () => this.dataset.name);
    const step = (textContent, by, label) => make("button", { type: "button", className: "small", textContent, ariaLabel: named(label), onclick: () => this.#change({ by }) });
    this.#box = make("input", { inputMode: "numeric", autocomplete: "off", ariaLabel: named(words.copies) });
    this.#box.onfocus = () => this.#box.select();
    this.#box.onchange = () => this.#change({ count: this.#box.value.normalize("NFKC").trim() || 0 });
    this.replaceChildren(step("−", -1, words.fewer), this.#box, step("+", 1, words.more));
    this.#show(this.dataset.count);
  }

  #show(count) {
    this.#box.value = count;
    this.classList.toggle("has-some", count > 0);
  }

  #change(change) {
    if (change.by) this.#show(Math.max(0, Number(this.#box.value) + change.by));
    this.#unanswered++;
    waiting++;
    this.ariaBusy = "true";
    queue = queue.then(async () => {
      const { count, error } = await send(this.dataset.card, change);
      Object.assign(document.getElementById("request-failed"), { hidden: !error, textContent: error ?? "" });
      this.dataset.count = count ?? this.dataset.count;
      waiting--;
      if (--this.#unanswered) return;
      this.ariaBusy = null;
      this.#show(this.dataset.count);
    });
  }
}

class OwnedCounts extends HTMLElement {
  connectedCallback() {
    const tick = this.querySelector("input");
    tick.checked = (sessionStorage.getItem(REMEMBERED) ?? this.dataset.usual) === "on";
    tick.onchange = () => {
      sessionStorage.setItem(REMEMBERED, tick.checked ? "on" : "");
      this.#show(tick.checked);
    };
    this.hidden = false;
    queueMicrotask(() => this.#show(tick.checked));
  }

  #show(isOn) {
    const places = document.querySelectorAll("#results :is(.card-grid > li, tbody th, .search-texts > li)");
    JSON.parse(this.querySelector("script").textContent).forEach(([card, name, count], n) => {
      let counter = places[n].querySelector("owned-count");
      if (!counter && isOn) {
        Object.assign((counter = make("owned-count")).dataset, { card, name, count });
        places[n].append(counter);
      }
      if (counter) counter.hidden = !isOn;
    });
  }
}

addEventListener("beforeunload", (event) => waiting > 1 && event.preventDefault());
customElements.define("owned-count", OwnedCount);
customElements.define("owned-counts", OwnedCounts);
