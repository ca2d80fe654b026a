// The toolbar's commands: adding, copying, deleting, stacking and aligning boxes, undo and redo.

import { draft } from "./draft.js";
import { rounded } from "./geometry.js";
import { announce, byId, on, opening, say, studio } from "./page.js";
import { aligned, commit, placeOf, spaced } from "./placing.js";
import { faceIndexes, idOf, isBorrowed, movable, nameOf, storedRect, view } from "./view.js";

const COPY_OFFSET_MM = 2;

const ascending = (indexes) => indexes.toSorted((one, other) => one - other);
const unlocked = () => ascending(draft.selected.filter((index) => !view.locked.has(idOf(index))));

function add({ kind }) {
  const { table } = opening.kinds[kind];
  const card = isBorrowed() || draft.side === "back" ? [draft.tables.width ?? 63, draft.tables.height ?? 88] : view.face.size;
  const [width, height] = [Math.min(table.width, card[0]), Math.min(table.height, card[1])];
  const place = { x: rounded((card[0] - width) / 2), y: rounded((card[1] - height) / 2) };
  const value = { kind, ...place, ...table, width, height, ...(view.face.landscape && { landscape: true }) };
  const index = draft.boxes.length;
  draft.show("front");
  draft.change([{ op: "insert", path: ["box", index], value }]);
  draft.select([index]);
  announce(say("added", { name: nameOf(index) }));
  byId("outlines").querySelector("[aria-pressed=true]")?.focus();
}

// Each copy lies just over its original.
function duplicate() {
  const originals = ascending(draft.selected).filter((index) => storedRect(draft.boxes[index]));
  const copies = originals.map((index, n) => index + n + 1);
  draft.change(originals.map((index, n) => {
    const box = draft.boxes[index];
    const place = box.column ? {} : { x: rounded(box.x + COPY_OFFSET_MM), y: rounded(box.y + COPY_OFFSET_MM) };
    return { op: "insert", path: ["box", copies[n]], value: { ...box, ...place } };
  }));
  draft.select(copies);
}

function remove() {
  const indexes = unlocked().reverse();
  const name = indexes.map(nameOf).join(", ");
  draft.change(indexes.map((index) => ({ op: "remove", path: ["box", index] })));
  announce(say("deleted", { name }));
  if (document.activeElement === document.body || document.activeElement.disabled) byId("viewport").focus({ preventScroll: true });
}

// `way` is 1 for up the list of layers, and -1 for down.
export function restack(index, way) {
  const layers = faceIndexes();
  const to = layers[layers.indexOf(index) + way];
  if (to !== undefined) moveLayer(index, to);
}

export function moveLayer(index, to) {
  draft.change([{ op: "move", path: ["box", index], to }]);
  const layers = faceIndexes().reverse();
  announce(say("layer", { name: nameOf(to), place: layers.indexOf(to) + 1, total: layers.length }));
}

const places = () => movable().map(placeOf);

// What each does, and when it can.
const COMMANDS = {
  undo: [() => draft.undo(), () => draft.canUndo],
  redo: [() => draft.redo(), () => draft.canRedo],
  add: [add, () => true],
  duplicate: [duplicate, () => draft.selected.length > 0],
  delete: [remove, () => unlocked().length > 0],
  restack: [({ way }) => restack(draft.selected[0], Number(way)), () => draft.selected.length === 1],
  align: [({ axis, share }) => commit(aligned(places(), Number(axis), Number(share))), () => movable().length > 0],
  space: [({ axis }) => commit(spaced(places(), Number(axis))), () => movable().length > 2],
};

export function run(name, details = {}) {
  const [command, isPossible] = COMMANDS[name];
  if (isPossible()) command(details);
}

const buttons = studio.querySelectorAll(".studio-command");

function enable() {
  for (const button of buttons) button.disabled = !COMMANDS[button.dataset.command][1]();
}

for (const button of buttons) {
  on(button, "click", () => {
    if (button.dataset.command === "add") button.closest("details").open = false;
    run(button.dataset.command, button.dataset);
  });
}

on(document, "click", ({ target }) => {
  for (const menu of studio.querySelectorAll(".studio-menu[open]")) menu.open = menu.contains(target);
});
on(draft, "change select show", enable);
on(view, "drawn mark", enable);
enable();
