// The deck builder. The server checks and draws the deck; this turns clicks into changes.

import { CardDialog, showFacesOnHover } from "./cards.js";
import { differences, forecast } from "./forecast.js";
import { listenForKeys } from "./keys.js";
import "./labels.js";
import { markOffers, patchPanel, showCounts, showSummary } from "./panel.js";
import { ChangeQueue } from "./queue.js";
import { QuickAdd } from "./quick-add.js";
import { Search } from "./search.js";
import { Settings } from "./settings.js";
import { showStatus, showWaiting, tell } from "./status.js";
import { slotOf, stepsFor, withHeldPrinting } from "./steps.js";
import { madeAt } from "./store.js";

const RELOAD_MS = 10_000; // An edit that is older than its page by more than this was left over.

const byId = (id) => document.getElementById(id);
const root = byId("builder");
const openedAt = Date.now();
let deck = JSON.parse(byId("deck-state").textContent); // As it is saved.
let ahead; // As it will be, with the changes that wait.

const dialog = new CardDialog(byId("card-dialog"), root.dataset.url, showAhead);
const search = new Search(byId("search"), byId("results"), byId("search-failed"), showAhead);
const settings = new Settings((step) => queue.push([step]), showAhead);
const queue = new ChangeQueue(
  { url: root.dataset.changesUrl, deckId: root.dataset.deck, keeper: root.dataset.keeper },
  { answered: showAnswer, changed: showAhead },
);
const quickAdd = new QuickAdd(byId("quick-add"), { take: takeOption, changed: showAhead });

function takeOption({ step, name }) {
  const answer = queue.push([withHeldPrinting(step, ahead)], { [step.card]: name });
  if (step.op === "lead") finishPicking(step.op);
  return answer;
}

// `data` is a button's dataset, or the like, and `element` lies in the card that it is about.
function act(data, element) {
  const steps = stepsFor(data, element, ahead);
  const { card, zone } = slotOf(element) ?? {};
  const name = ahead.names[card] ?? element.closest("[data-name]")?.dataset.name ?? dialog.name;
  if (steps.length) queue.push(steps, card ? { [card]: name } : {});
  if (byId("results").contains(element) && zone !== deck.considering) finishPicking(data.op);
}

function onClick({ target }) {
  const button = target.closest("button:not([aria-disabled=true])");
  const data = button?.dataset ?? {};
  if (data.op) {
    act(data, button);
  } else if ("help" in data) {
    byId("keys-dialog").showModal();
  } else if ("open" in data) {
    openCard(button);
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
  if (target.matches("input.count")) saveCount(target);
}

function saveCount(box) {
  const count = box.value.normalize("NFKC").trim();
  const isNew = /^\d{1,9}$/.test(count) && count !== box.defaultValue;
  box.value = box.defaultValue;
  if (isNew) act({ op: "set", count }, box);
}

async function openCard(element) {
  if (!(await dialog.open(slotOf(element).card))) tell([byId("request-failed").dataset.offline]);
}

async function finishPicking(op) {
  if (op !== "lead" && !search.picking) return;
  search.set({ pick: "", q: "" });
  await queue.saved();
  search.run();
}

function showAnswer(change, { deck: latest, errors }) {
  if (latest) {
    const leftOver = madeAt(change) < openedAt - RELOAD_MS && latest.version > deck.version;
    showDeck(latest);
    return tell([...latest.notices, ...(leftOver ? [byId("refused").dataset.leftOver] : [])]);
  }
  const subject = Object.values(change.names ?? {})[0] ?? change.steps[0].name;
  const reason = errors.join(" ") || byId("refused").dataset.fallback;
  tell([subject ? `${subject}: ${reason}` : reason]);
  catchUp();
}

function showDeck(latest) {
  if (latest.version < deck.version) return;
  const refit = latest.fit !== deck.fit;
  deck = latest;
  patchPanel(deck.panel);
  document.title = deck.name + document.title.slice(document.title.lastIndexOf(" · "));
  showSummary();
  showAhead();
  dialog.refresh();
  if (refit) search.run();
}

function showAhead() {
  ahead = forecast(deck, queue.waiting);
  settings.show(ahead);
  showCounts(deck, ahead);
  markOffers(deck, differences(deck, ahead));
  for (const op of ["undo", "redo"]) byId(op).setAttribute("aria-disabled", !ahead[op].length);
  byId("binned").hidden = !deck.binned || queue.cause === "gone";
  showStatus(isBusy(), queue.cause);
  showWaiting(deck, ahead);
}

function isBusy() {
  return !queue.idle || settings.typing || quickAdd.busy;
}

function showTab(name) {
  if (root.dataset.tab !== name) scrollTo(0, 0);
  root.dataset.tab = name;
  for (const tab of root.querySelectorAll("[data-show]")) {
    tab.setAttribute("aria-pressed", tab.dataset.show === name);
  }
}

// Another tab, or a new ban list, may have changed things while this one was out of sight.
async function catchUp() {
  if (document.hidden) return;
  queue.send();
  await queue.saved();
  const request = (catchUp.latest = queue.fetchDeck());
  const latest = await request;
  if (!latest || request !== catchUp.latest) return;
  showDeck(latest);
  showView();
}

function reconnect() {
  queue.send();
  catchUp();
  if (!byId("search-failed").hidden) search.run();
}

// A page that is reloaded or closed sends no `change` for the box that was being typed in.
function saveTyped() {
  settings.saveTyped();
  if (document.activeElement.matches("input.count")) saveCount(document.activeElement);
}

function mustWait() {
  saveTyped();
  return queue.cause !== "gone" && (!queue.idle || quickAdd.busy);
}

async function allSaved() {
  await quickAdd.entered;
  await queue.saved();
}

// A PDF must hold the card that was added a moment ago.
async function submitOnceSaved(event) {
  if (!event.target.closest(".builder-head") || !mustWait()) return;
  event.preventDefault();
  await allSaved();
  event.target.requestSubmit(event.submitter);
}

async function followOnceSaved(event) {
  const link = event.target.closest(".builder-head a[href], .repair-link a");
  if (!link || !mustWait()) return;
  event.preventDefault();
  const { href } = link;
  await allSaved();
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

root.addEventListener("click", onClick);
root.addEventListener("click", followOnceSaved);
root.addEventListener("change", onChange);
root.addEventListener("focusin", ({ target }) => target.matches("input.count") && target.select());
root.querySelector(".deck-view").addEventListener("change", saveView);
root.addEventListener("submit", submitOnceSaved);
byId("retry").addEventListener("click", reconnect);
root.addEventListener("labelled", catchUp);
addEventListener("online", reconnect);
addEventListener("focus", catchUp);
addEventListener("pagehide", saveTyped);
document.addEventListener("visibilitychange", () => (document.hidden ? saveTyped() : catchUp()));

showFacesOnHover(byId("panel"), byId("hover-face"));
listenForKeys({ act, showTab, quickAdd, open: openCard });
showTab(root.dataset.tab);
showSummary();
showAhead();
queue.send();
root.toggleAttribute("data-ready", true);
