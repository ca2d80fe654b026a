// Drawing the deck's panel, and the counts beside it.

import { parse, patch } from "../../core/patch.js";
import { slotOf } from "./steps.js";

const byId = (id) => document.getElementById(id);
const panel = byId("panel");

// A new fault pushes the rows down, and the next click would land on another card.
export function patchPanel(html) {
  const row = panel.querySelector(".deck-row:hover") ?? panel.querySelector(".deck-row:focus-within");
  const top = row?.getBoundingClientRect().top;
  keepingFocus(() => patch(panel, parse(html)));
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

export function showSummary() {
  const summary = byId("tab-summary");
  const verdict = panel.querySelector("[data-verdict]");
  const size = panel.querySelector("#verdict").dataset.size;
  summary.className = verdict.className;
  summary.textContent = `${size} ${verdict.dataset.verdict === "legal" ? "✓" : "✕"}`;
  summary.title = verdict.textContent;
}

// `ahead` is the deck with its waiting changes.
export function showCounts(deck, ahead) {
  for (const box of byId("builder").querySelectorAll("input.count")) {
    const { slot } = box.closest("[data-slot]").dataset;
    const count = `${ahead.held[slot] ?? 0}`;
    const typing = box === document.activeElement && box.value !== box.defaultValue;
    box.classList.toggle("waiting", count !== `${deck.held[slot] ?? 0}`);
    if (box.defaultValue !== count) box.defaultValue = count;
    if (!typing && box.value !== count) box.value = count;
  }
}

// `differences` are the copies that waiting changes will add or remove.
export function markOffers(deck, differences) {
  for (const offer of byId("results").querySelectorAll(".offer")) {
    const { card } = slotOf(offer);
    const waiting = differences.filter((each) => each.card === card && each.zone !== deck.considering);
    const count = waiting.reduce((sum, each) => sum + each.count, deck.counts[card] ?? 0);
    const held = offer.querySelector(".held");
    const blamed = deck.blamed.includes(card);
    offer.classList.toggle("in-deck", count > 0);
    offer.classList.toggle("error", blamed);
    held.classList.toggle("error", blamed);
    held.classList.toggle("waiting", waiting.length > 0);
    held.textContent = `${blamed ? "! " : ""}×${count}`;
  }
}
