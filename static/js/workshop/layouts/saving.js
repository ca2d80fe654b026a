// Saves the draft, and until then keeps it in the browser, so that it outlasts a closed tab.

import { draft } from "./draft.js";
import { byId, form, on, opening, post, say, studio } from "./page.js";
import { view } from "./view.js";

const KEY = `layout-draft:${studio.dataset.owner}`;

const [status, base] = [byId("save-status"), form.elements.base];
let { saved } = opening;
let kept; // What this tab last put in the storage.
let isSafe = true;
let saving = false;
let reported; // The step whose saving the status tells of.
let replacedBase; // A face that was asked for just before a save still names it.

const isUnsaved = () => draft.text !== saved.text || draft.step.edits.length > 0;

function keep() {
  const { text, edits } = draft.step;
  if (draft.step !== reported) {
    reported = undefined;
    tell(isUnsaved() ? say("unsaved") : "");
  }
  byId("discard").hidden = !isUnsaved();
  byId("restored").hidden ||= !isUnsaved();
  try {
    if (isUnsaved()) localStorage.setItem(KEY, (kept = JSON.stringify({ text, edits, base: base.value })));
    else if (localStorage.getItem(KEY) === kept) localStorage.removeItem(KEY); // Else it is another tab's.
    isSafe = true;
  } catch {
    isSafe = !isUnsaved();
  }
}

function tell(sentence, tone = "") {
  if (status.textContent !== sentence) status.textContent = sentence;
  status.className = sentence ? `badge ${tone}` : "";
}

// It keeps its own base, so that a save shows what somebody else has saved since.
function restore() {
  try {
    const { text, edits, base: itsBase } = JSON.parse((kept = localStorage.getItem(KEY)));
    if (typeof text !== "string" || !Array.isArray(edits) || (text === saved.text && !edits.length)) return;
    base.value = itsBase;
    byId("restored").hidden = false;
    draft.replace(text, { edits });
  } catch {
    // Nothing is kept, or the browser allows no storage.
  }
}

const fields = () => ({ toml: draft.text, edits: JSON.stringify(draft.step.edits), base: base.value });

async function save() {
  if (saving) return;
  saving = true;
  const { step } = draft;
  try {
    const response = await post(location.pathname, { ...fields(), step: "save" });
    if (response.status === 409) return form.requestSubmit(byId("save-by-form")); // That page shows the difference.
    const answer = await response.json();
    if (response.ok) {
      [saved, replacedBase, base.value] = [answer, base.value, answer.base];
      for (const notice of document.querySelectorAll("#restored, #saved-meanwhile, #conflict")) notice.hidden = true;
      // A reload must not send again the form that this page answered.
      history.replaceState(null, "", location.href);
      keep();
    }
    if (response.ok && step !== draft.step) return;
    reported = step;
    tell(answer.message, response.ok ? "success" : "error");
  } catch {
    tell(say("notSaved"), "error");
  } finally {
    saving = false;
  }
}

function discard() {
  // The layout that this page opened with may itself be out of date.
  const isCurrent = (view.answer.saved ?? saved.base) === saved.base;
  base.value = saved.base;
  draft.replace(saved.text);
  if (!isCurrent || opening.posted) location.assign(location.pathname);
}

export function startKeeping() {
  if (!opening.posted) restore();
  keep();
  on(draft, "change", keep);
}

on(byId("save"), "click", save);
on(byId("discard"), "click", discard);
on(form, "formdata", ({ formData }) => {
  for (const [name, value] of Object.entries(fields())) formData.set(name, value);
});
on(view, "drawn", () => {
  if (!saving) byId("saved-meanwhile").hidden = [base.value, replacedBase].includes(view.answer.saved);
});
on(window, "beforeunload", (event) => isSafe || event.preventDefault());
