// Keeps the draft in the browser until it is saved, so that it outlasts a closed tab.

import { byId, draft, form, opening } from "./draft.js";

const KEY = `definition-draft:${form.dataset.owner}`;
const { base, how_to_play: howToPlay } = form.elements;
const opened = { base: base.value, howToPlay: howToPlay.defaultValue };

let kept; // What this tab last put in the storage.

const isChanged = () => opening.posted || draft.text !== opening.text || draft.step.edits.length > 0 || howToPlay.value !== opened.howToPlay;

function keep(sent = false) {
  const { text, edits } = draft.step;
  byId("discard").hidden = byId("unsaved").hidden = !isChanged();
  try {
    if (isChanged()) localStorage.setItem(KEY, (kept = JSON.stringify({ text, edits, howToPlay: howToPlay.value, base: base.value, sent })));
    else if (localStorage.getItem(KEY) === kept) localStorage.removeItem(KEY); // Else it is another tab's.
  } catch {
    // The browser allows no storage.
  }
}

// It keeps its own base, so that the review shows what somebody else has saved since.
function restore() {
  try {
    const found = JSON.parse((kept = localStorage.getItem(KEY)));
    const wasSaved = found.sent && found.base !== opened.base;
    if (wasSaved || (found.text === opening.text && !found.edits.length && found.howToPlay === opened.howToPlay)) return;
    [base.value, howToPlay.value] = [found.base, found.howToPlay];
    byId("restored").hidden = false;
    draft.replace(found.text, { edits: found.edits });
  } catch {
    // Nothing is kept.
  }
}

export function startKeeping() {
  if (!opening.posted) restore();
  keep();
  draft.addEventListener("change", () => keep());
  howToPlay.addEventListener("input", () => keep());
  form.addEventListener("submit", () => keep(true));
  byId("discard").onclick = () => {
    localStorage.removeItem(KEY);
    location.assign(`${location.pathname}?discarded=${Date.now()}${location.hash}`);
  };
}
