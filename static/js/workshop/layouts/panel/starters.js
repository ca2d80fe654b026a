// The gallery of starter layouts.

import { draft } from "../draft.js";
import { byId, element, on, post, say } from "../page.js";
import { view } from "../view.js";

const [dialog, gallery] = [byId("starters-dialog"), byId("starters")];
const EVERY_CARD = "has:name"; // As the landscape starter writes it.

function startFrom({ border, landscape, box }) {
  const own = draft.tables.landscape === EVERY_CARD ? null : draft.tables.landscape;
  const values = { format_version: 1, border, landscape: landscape ?? own, box };
  draft.select([]);
  draft.show("front");
  draft.change([{ op: "remove", path: ["box"] }, ...Object.entries(values).map(([key, value]) => ({ op: "set", path: [key], value }))]);
}

on(byId("open-starters"), "click", async () => {
  gallery.replaceChildren(say("drawing"));
  dialog.showModal();
  try {
    const { starters } = await (await post(dialog.dataset.address, { toml: draft.text, sample: view.sample })).json();
    const choice = ({ label, image, tables }) => element("button", { onclick: () => startFrom(tables) }, element("img", { src: image, alt: "" }), label);
    gallery.replaceChildren(...starters.map(choice));
  } catch {
    gallery.replaceChildren(byId("face-failed").textContent);
  }
});
