// Says what a removal affects, and asks whether to go on.

import { element, filled } from "../settings/elements.js";
import { byId, draft, form, post } from "./draft.js";

const dialog = byId("removal");

export async function mayRemove(edits, name) {
  const values = { toml: draft.text, edits: JSON.stringify([...draft.step.edits, ...edits]) };
  const answer = await post(form.dataset.removal, values).catch(() => null);
  byId("unanswered").hidden = Boolean(answer);
  if (!answer || dialog.open) return false;
  byId("removal-title").textContent = filled(dialog.dataset.title, { name });
  for (const [id, sentences] of Object.entries({ effects: answer.effects, broken: answer.broken })) {
    byId(`removal-${id}`).hidden = !sentences.length;
    byId(`removal-${id}`).querySelector("ul").replaceChildren(...sentences.map((each) => element("li", {}, each)));
  }
  byId("removal-harmless").hidden = answer.effects.length + answer.broken.length > 0;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "remove")));
}
