// What every page shares. Each page also works without it.

import { isComposing } from "./core/composing.js";
import { guardForms } from "./core/forms.js";
import { reasonIn } from "./core/refusals.js";
import { retryFaces } from "./catalogue/faces.js";
import { turnCardsOver } from "./catalogue/turning.js";
import { NameOptions } from "./catalogue/search/names.js";

for (const box of document.querySelectorAll("input[data-names-url]")) new NameOptions(box);
guardForms();
retryFaces();
turnCardsOver();

document.addEventListener("keydown", (event) => {
  if (isComposing(event)) {
    // The browser would empty a search box, although this Escape only ends a syllable.
    if (event.key === "Escape" && event.target.matches("input[type=search]")) event.preventDefault();
    return;
  }
  if (event.key === "Escape") closeMenus(null);
  const typing = event.target.closest?.("input, textarea, select, [contenteditable]");
  const box = document.querySelector("input[type=search]");
  if (event.key === "/" && box && !typing && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    box.focus();
    box.select();
  }
});

document.addEventListener("click", (event) => closeMenus(event.target));

// htmx shows nothing when a request fails.
const failure = document.getElementById("request-failed");
document.addEventListener("htmx:sendError", () => showFailure());
document.addEventListener("htmx:responseError", ({ detail }) =>
  showFailure(reasonIn(detail.xhr.responseText)),
);
document.addEventListener("htmx:afterSwap", () => (failure.hidden = true));

function showFailure(reason) {
  failure.textContent = reason || failure.dataset.offline;
  failure.hidden = false;
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (menu.contains(except)) continue;
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
  }
}
