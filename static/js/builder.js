// The deck builder. The server checks and draws the deck; this turns clicks into changes.

import { CardDialog, showFacesOnHover } from "./builder-cards.js";
import { parse, patch } from "./builder-patch.js";
import { ChangeQueue } from "./builder-queue.js";
import { Search } from "./builder-search.js";

const byId = (id) => document.getElementById(id);
const root = byId("builder");
const panel = byId("panel");
let deck = JSON.parse(byId("deck-state").textContent);

const dialog = new CardDialog(byId("card-dialog"), root.dataset.url);
const search = new Search(byId("search"), byId("results"), byId("search-failed"), markOffers);
const queue = new ChangeQueue(root.dataset.changesUrl, root.dataset.deck, {
  saved: showDeck,
  refused: showRefusal,
  status: showStatus,
});

// A button names its step in `data-op`, and the nearest `data-slot` says which card is meant.
const STEPS = {
  add: (data, slot) => ({ ...slot, count: Number(data.count) }),
  move: (data, slot) => ({ ...slot, to: data.to }),
  lead: (data, { card, zone }) => ({ card, zone }),
  drop_line: (data) => ({ line: Number(data.line) }),
  format: (data) => ({ format: data.format }),
};

function slotOf(element) {
  const slot = element.closest("[data-slot]")?.dataset.slot;
  if (!slot) return null;
  const [card, printing, ...zone] = slot.split(":");
  return { card: Number(card), printing: printing ? Number(printing) : null, zone: zone.join(":") };
}

function onClick({ target }) {
  const button = target.closest("button");
  const data = button?.dataset ?? {};
  if (data.op) {
    queue.push({ op: data.op, ...STEPS[data.op](data, slotOf(button)) });
    if (byId("results").contains(button)) finishPicking(data.op);
  } else if ("open" in data) {
    dialog.open(slotOf(button).card);
  } else if ("pick" in data) {
    search.set({ pick: data.pick, q: "", all: false }).run();
    showTab("search");
  } else if (data.show) {
    showTab(data.show);
  }
}

async function finishPicking(op) {
  if (op !== "lead" && !search.picking) return;
  search.set({ pick: "", q: "" });
  await queue.saved();
  search.run();
}

function showDeck(latest) {
  if (latest.version < deck.version) return;
  const refit = latest.fit !== deck.fit;
  deck = latest;
  patchPanel();
  document.title = deck.name + document.title.slice(document.title.lastIndexOf(" · "));
  if (queue.idle) showSettings(document.activeElement);
  showSummary();
  markOffers();
  dialog.refresh();
  if (refit) search.run();
}

// A new fault pushes the rows down, and the next click would land on another card.
function patchPanel() {
  const row = panel.querySelector(".deck-row:hover") ?? panel.querySelector(".deck-row:focus-within");
  const top = row?.getBoundingClientRect().top;
  patch(panel, parse(deck.panel));
  if (!row?.isConnected) return;
  for (const scroller of [panel, window]) scroller.scrollBy(0, row.getBoundingClientRect().top - top);
}

// `except` is the box that the player may be typing in.
function showSettings(except) {
  const values = { "deck-name": deck.name, "deck-date": deck.as_of ?? "" };
  for (const [id, value] of Object.entries(values)) {
    if (byId(id) !== except) byId(id).value = value;
  }
  byId("deck-format").value = deck.format;
}

function showSummary() {
  const summary = byId("tab-summary");
  const verdict = panel.querySelector("[data-verdict]");
  const size = panel.querySelector("#verdict").dataset.size;
  summary.className = verdict.className;
  summary.textContent = `${size} ${verdict.dataset.verdict === "legal" ? "✓" : "✕"}`;
  summary.title = verdict.textContent;
}

function markOffers() {
  for (const offer of byId("results").querySelectorAll(".offer")) {
    const { card } = slotOf(offer);
    const held = offer.querySelector(".held");
    const blamed = deck.blamed.includes(card);
    offer.classList.toggle("in-deck", card in deck.counts);
    offer.classList.toggle("error", blamed);
    held.classList.toggle("error", blamed);
    held.textContent = `${blamed ? "! " : ""}×${deck.counts[card] ?? 0}`;
  }
}

function showTab(name) {
  if (root.dataset.tab !== name) scrollTo(0, 0);
  root.dataset.tab = name;
  for (const tab of root.querySelectorAll("[data-show]")) {
    tab.setAttribute("aria-pressed", tab.dataset.show === name);
  }
}

function showStatus(state, cause) {
  byId("save-state").dataset.state = state;
  byId("save-failed").hidden = !cause;
  // The dialog would cover the message.
  if (cause) byId("card-dialog").close();
  for (const text of byId("save-failed").querySelectorAll("[data-cause]")) {
    text.hidden = text.dataset.cause !== cause;
  }
}

function showRefusal(messages) {
  const text = byId("refused").querySelector("span");
  text.textContent = messages.join(" ") || text.dataset.fallback;
  byId("refused").hidden = false;
  byId("card-dialog").close();
  showSettings(null);
}

// Another tab, or a new ban list, may have changed things while this one was out of sight.
async function catchUp() {
  if (document.hidden || !queue.idle) return;
  const response = await fetch(root.dataset.changesUrl).catch(() => null);
  const latest = response?.ok && (await response.json().catch(() => null));
  if (latest) showDeck(latest);
}

// A PDF must hold the card that was added a moment ago.
async function submitOnceSaved(event) {
  if (queue.idle || !event.target.closest(".builder-head")) return;
  event.preventDefault();
  await queue.saved();
  event.target.requestSubmit(event.submitter);
}

function saveOnChange(id, stepFor) {
  byId(id).addEventListener("change", ({ target }) => queue.push(stepFor(target.value)));
}

saveOnChange("deck-name", (name) => ({ op: "rename", name }));
saveOnChange("deck-format", (format) => ({ op: "format", format }));
saveOnChange("deck-date", (on) => ({ op: "date", on: on || null }));
root.addEventListener("click", onClick);
root.addEventListener("submit", submitOnceSaved);
byId("retry").addEventListener("click", () => queue.send());
byId("refused").querySelector("button").addEventListener("click", () => (byId("refused").hidden = true));
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", catchUp);

showFacesOnHover(panel, byId("hover-face"));
showTab(root.dataset.tab);
showSummary();
markOffers();
queue.send();
