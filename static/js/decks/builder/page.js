// The deck builder. The server checks and draws the deck; this turns clicks into changes.

import { CardDialog, showFacesOnHover } from "./cards.js";
import { listenForKeys } from "./keys.js";
import { parse, patch } from "./patch.js";
import { ChangeQueue } from "./queue.js";
import { QuickAdd } from "./quick-add.js";
import { Search } from "./search.js";
import { slotOf, stepsFor, withHeldPrinting } from "./steps.js";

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

const quickAdd = new QuickAdd(byId("quick-add"), (step) => {
  queue.push(withHeldPrinting(step, deck));
  if (step.op === "lead") finishPicking(step.op);
});

// `data` is a button's dataset, or the like, and `element` lies in the card that it is about.
function act(data, element) {
  const steps = stepsFor(data, element, deck);
  if (steps.length) queue.push(...steps);
  if (byId("results").contains(element)) finishPicking(data.op);
}

function onClick({ target }) {
  const button = target.closest("button:not([aria-disabled=true])");
  const data = button?.dataset ?? {};
  if (data.op) {
    act(data, button);
  } else if ("help" in data) {
    byId("keys-dialog").showModal();
  } else if ("open" in data) {
    dialog.open(slotOf(button).card);
  } else if ("pick" in data) {
    search.set({ pick: data.pick, q: "", all: false }).run();
    showTab("search");
    if (!matchMedia("(pointer: coarse)").matches) byId("search").elements.q.focus();
  } else if (data.show) {
    showTab(data.show);
  }
}

function onChange({ target }) {
  if (target.matches("[data-reprint]")) act({ op: "reprint", to: target.value }, target);
  if (!target.matches("input.count")) return;
  const count = target.value.normalize("NFKC").trim();
  if (/^\d{1,9}$/.test(count)) act({ op: "set", count }, target);
  else target.value = target.defaultValue;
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
  showHistory();
  markOffers();
  dialog.refresh();
  if (refit) search.run();
}

// A new fault pushes the rows down, and the next click would land on another card.
function patchPanel() {
  const row = panel.querySelector(".deck-row:hover") ?? panel.querySelector(".deck-row:focus-within");
  const top = row?.getBoundingClientRect().top;
  keepingFocus(() => patch(panel, parse(deck.panel)));
  if (!row?.isConnected) return;
  for (const scroller of [panel.parentElement, window]) {
    scroller.scrollBy(0, row.getBoundingClientRect().top - top);
  }
}

// Where the card in focus leaves the list, the one that takes its place gets the focus.
function keepingFocus(change) {
  const stops = () => [...panel.querySelectorAll("[data-stop]")];
  const focused = document.activeElement;
  const inside = panel.contains(focused);
  const place = stops().indexOf(focused.closest("[data-slot]")?.querySelector("[data-stop]"));
  change();
  if (!inside || panel.contains(document.activeElement)) return;
  (stops()[Math.min(place, stops().length - 1)] ?? panel).focus({ preventScroll: true });
}

// A change that is still on its way can be undone too, and an undo redone.
function showHistory() {
  byId("undo").setAttribute("aria-disabled", queue.idle && !deck.can_undo);
  byId("redo").setAttribute("aria-disabled", queue.idle && !deck.can_redo);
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
  showHistory();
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
  for (const box of panel.querySelectorAll("input")) box.value = box.defaultValue;
}

// Another tab, or a new ban list, may have changed things while this one was out of sight.
async function catchUp() {
  if (document.hidden) return;
  queue.send();
  await queue.saved();
  const request = (catchUp.latest = fetch(root.dataset.changesUrl).catch(() => null));
  const response = await request;
  const latest = response?.ok && (await response.json().catch(() => null));
  if (!latest || request !== catchUp.latest) return;
  showDeck(latest);
  showView();
}

// A PDF must hold the card that was added a moment ago.
async function submitOnceSaved(event) {
  if (queue.idle || !event.target.closest(".builder-head")) return;
  event.preventDefault();
  await queue.saved();
  event.target.requestSubmit(event.submitter);
}

async function followOnceSaved(event) {
  const link = event.target.closest(".builder-head a[href], .repair-link a");
  if (queue.idle || !link) return;
  event.preventDefault();
  const { href } = link;
  await queue.saved();
  // Saving redraws the verdict, which may take its link away.
  if (link.isConnected) link.click();
  else location.assign(href);
}

// The server draws the deck, and reads these cookies to know how.
function saveView() {
  const view = { deck_group: byId("deck-group").value, deck_view: byId("deck-faces").checked ? "faces" : "text" };
  for (const [name, value] of Object.entries(view)) {
    document.cookie = `${name}=${encodeURIComponent(value)}; path=/; max-age=31536000; samesite=lax`;
  }
  catchUp();
}

function showView() {
  byId("deck-group").value = deck.group;
  byId("deck-faces").checked = deck.faces;
}

function saveOnChange(id, stepFor) {
  byId(id).addEventListener("change", ({ target }) => queue.push(stepFor(target.value)));
}

saveOnChange("deck-name", (name) => ({ op: "rename", name }));
saveOnChange("deck-format", (format) => ({ op: "format", format }));
saveOnChange("deck-date", (on) => ({ op: "date", on: on || null }));
root.addEventListener("click", onClick);
root.addEventListener("click", followOnceSaved);
root.addEventListener("change", onChange);
root.addEventListener("focusin", ({ target }) => target.matches("input.count") && target.select());
root.querySelector(".deck-view").addEventListener("change", saveView);
root.addEventListener("submit", submitOnceSaved);
byId("retry").addEventListener("click", () => queue.send());
byId("refused").querySelector("button").addEventListener("click", () => (byId("refused").hidden = true));
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", catchUp);

showFacesOnHover(panel, byId("hover-face"));
listenForKeys({ act, showTab, quickAdd, open: (element) => dialog.open(slotOf(element).card) });
showTab(root.dataset.tab);
showHistory();
showSummary();
markOffers();
queue.send();
