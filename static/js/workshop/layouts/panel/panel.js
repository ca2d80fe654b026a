// The panel beside the canvas: the chosen box's settings, and those of the whole layout.

import { KINDS, controls, markProblems } from "../../settings/form.js";
import { Place } from "../../settings/place.js";
import { draft } from "../draft.js";
import { byId, element, on, opening } from "../page.js";
import { idOf, view } from "../view.js";
import { showFiles } from "./files.js";
import { icon, size } from "./kinds.js";
import { choices } from "./menus.js";
import "./starters.js";

Object.assign(KINDS, { icon, size });

const page = { draft, choices, show };
const root = new Place(page);
const holder = byId("panel-controls");
const tabs = byId("studio-panel").querySelectorAll("[data-section]");
const sections = new Map(opening.panel.sections.map(({ id, parts }) => [id, controls(parts, root)]));
let section = "box";
let box = {}; // The controls of the chosen box.

function boxControls() {
  const index = draft.selected.at(-1);
  if (index === undefined) return undefined;
  if (box.index !== index || box.id !== idOf(index)) {
    const unfolded = [...(box.element?.querySelectorAll("details") ?? [])].map((each) => each.open);
    box = { index, id: idOf(index), ...controls(opening.panel.box, root.at("box").at(index)) };
    box.element.querySelectorAll("details").forEach((each, n) => (each.open = unfolded[n] ?? each.open));
  }
  return box;
}

function show() {
  const shown = section === "box" ? boxControls() : sections.get(section);
  for (const tab of tabs) tab.ariaPressed = tab.dataset.section === section;
  byId("no-box").hidden = section !== "box" || Boolean(shown);
  byId("panel-files").hidden = section !== "files";
  if (holder.firstChild !== shown?.element) holder.replaceChildren(shown?.element ?? "");
  shown?.show();
  showCodes();
  if (section === "files") showFiles();
  markProblems(holder, draft.problems, view.answer.doubts);
}

function showCodes() {
  const lacking = opening.panel.codes.filter(({ name }) => !Object.hasOwn(draft.tables.icons ?? {}, name));
  byId("panel-codes").hidden = section !== "icons" || !lacking.length;
  if (byId("panel-codes").hidden) return;
  const offer = ({ code, name, cards }) =>
    element("button", { type: "button", className: "small", onclick: () => root.at("icons").at(name).set("star") }, `${code} (${cards})`);
  byId("panel-codes").querySelector(".row").replaceChildren(...lacking.map(offer));
}

function open(name) {
  section = name;
  show();
}

for (const tab of tabs) {
  on(tab, "click", () => {
    if (tab.dataset.section !== "files") draft.show(tab.dataset.section === "backs" ? "back" : "front");
    open(tab.dataset.section);
  });
}
on(draft, "change problems redraw", show);
on(draft, "select", () => open(draft.selected.length ? "box" : section));
on(draft, "show", () => draft.side === "back" && open("backs"));
on(view, "drawn", show);
show();
