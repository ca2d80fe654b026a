// The layout that is being edited, and what is selected in it.
//
// Each step has an id for each box, by which a box is followed as others come and go.
// More events: "select", "show" (the side) and "redraw".

import { Draft, same } from "../settings/draft.js";
import { edited } from "../settings/edits.js";
import { opening } from "./page.js";

let lastId = 0;
const boxesOf = (tables) => (Array.isArray(tables.box) ? tables.box : []);
const newIds = (tables) => boxesOf(tables).map(() => ++lastId);

class LayoutDraft extends Draft {
  side = "front";
  #selectedIds = [];
  #told = []; // The selection as the listeners last heard of it.

  constructor(opened) {
    super(opened);
    this.step.ids ??= [];
  }

  get boxes() { return boxesOf(this.tables); }

  get selected() {
    return this.#selectedIds.map((id) => this.step.ids.indexOf(id)).filter((index) => index >= 0);
  }

  select(indexes) {
    const ids = [...new Set(indexes)].map((index) => this.step.ids[index]).filter(Boolean);
    if (same(ids, this.#selectedIds)) return;
    this.#selectedIds = ids;
    this.tell("select");
  }

  show(side) {
    if (side === this.side) return;
    this.side = side;
    this.tell("show");
  }

  // For what changes the face and not the layout, such as a file that replaces another.
  redraw() { this.tell("redraw"); }

  stepAfter(edits, tables) {
    return { ...super.stepAfter(edits, tables), ids: idsAfter(this.step.ids, edits, tables) };
  }

  read(step, tables) {
    if (boxesOf(tables).length !== step.ids?.length) step.ids = newIds(tables);
    super.read(step, tables);
  }

  tell(name) {
    const moved = !same(this.selected, this.#told);
    this.#told = this.selected;
    super.tell(name);
    if (moved && name !== "select") super.tell("select");
  }
}

function idsAfter(ids, edits, tables) {
  const reordering = edits.filter(({ op, path }) => op !== "set" && path[0] === "box" && path.length === 2);
  const { box } = edited({ box: ids }, reordering.map((edit) => ({ ...edit, value: ++lastId })));
  return box.length === boxesOf(tables).length ? box : newIds(tables);
}

// The edits that give a box these values. One that is undefined is removed.
export function settings(index, values) {
  return Object.entries(values).map(([key, value]) =>
    value === undefined ? { op: "remove", path: ["box", index, key] } : { op: "set", path: ["box", index, key], value },
  );
}

export const draft = new LayoutDraft(opening);
