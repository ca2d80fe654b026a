// Brings pictures and fonts, dropped or chosen, and removes those that nothing uses.

import { button, filled, words } from "../../settings/elements.js";
import { draft } from "../draft.js";
import { byId, element, form, on, opening, say, studio } from "../page.js";
import { isFont, nameOfFile } from "./menus.js";
import { putToUse } from "./using.js";

const list = byId("panel-files").querySelector("ul");
let shown;

function tell(tone, ...sentences) {
  byId("file-notes").replaceChildren(...sentences.map((each) => element("p", { className: `notice small ${tone}` }, each)));
}

async function send(fields, files = []) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  for (const file of files) body.append("files", file);
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  tell("", say("sending"));
  const answer = await fetch(byId("studio-panel").dataset.files, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => ({ refused: [say("notSaved")] }));
  tell("error", ...(answer.refused ?? []));
  opening.panel.files = answer.files ?? opening.panel.files;
  draft.redraw();
  return answer.added ?? [];
}

function askPurpose() {
  if (draft.side === "back") return "backs";
  const dialog = byId("purpose");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

async function bring(files) {
  const fonts = files.filter(({ name }) => isFont(name) || /\.(txt|md)$/i.test(name));
  const pictures = files.filter((file) => !fonts.includes(file));
  for (const [chosen, ask] of [[fonts, () => "fonts"], [pictures, askPurpose]]) {
    const purpose = chosen.length && (await ask());
    if (!purpose) continue;
    const added = await send({ purpose: purpose === "logo" ? "frames" : purpose }, chosen);
    if (added.length) tell("success", ...putToUse(purpose, added));
  }
}

export function showFiles() {
  const written = JSON.stringify(draft.tables);
  const rows = opening.panel.files.map((path) => [path, written.includes(JSON.stringify(nameOfFile(path)))]);
  if (shown === (shown = JSON.stringify(rows))) return;
  list.replaceChildren(...rows.map(([path, isUsed]) => {
    const remove = button("✕", () => send({ remove: path, toml: draft.text }), { ariaLabel: filled(words.remove, { name: path }) });
    return element("li", { className: "row spread" }, path, isUsed ? element("span", { className: "badge success" }, say("inUse")) : remove);
  }));
}

on(byId("files"), "change", ({ target }) => {
  bring([...target.files]);
  target.value = "";
});
on(studio, "dragover dragleave drop", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  studio.classList.toggle("receiving", event.type === "dragover");
  if (event.type === "drop") bring([...event.dataTransfer.files]);
});
