// The layout that is being edited, with its history and what is selected in it.
//
// A step of the history is a text, the edits that the server has yet to write into it, the tables
// that those give, and an id for each box, by which a box is followed as others come and go.
//
// Events: "change" (the tables or the text), "select", "problems", "show" (the side) and "redraw".

import { edited } from "./edits.js";
import { opening } from "./page.js";

const MOST_STEPS = 200;
const MERGE_MS = 1000;

let lastId = 0;
const boxesOf = (tables) => (Array.isArray(tables.box) ? tables.box : []);
const newIds = (tables) => boxesOf(tables).map(() => ++lastId);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

class Draft extends EventTarget {
  problems = [];
  side = "front";
  #steps;
  #place = 0;
  #selectedIds = [];
  #merging;
  #told = []; // The selection as the listeners last heard of it.

  constructor({ text, tables }) {
    super();
    this.#steps = [{ text, edits: [], tables: tables ?? {}, ids: newIds(tables ?? {}), unread: !tables }];
  }

  get step() { return this.#steps[this.#place]; }
  get tables() { return this.step.tables; }
  get boxes() { return boxesOf(this.tables); }
  // It lacks the latest edits until the server has answered.
  get text() { return this.step.text; }
  // False while the tables are those of an earlier text, as when this one is not TOML.
  get isRead() { return !this.step.unread; }
  get canUndo() { return this.#place > 0; }
  get canRedo() { return this.#place < this.#steps.length - 1; }

  get selected() {
    return this.#selectedIds.map((id) => this.step.ids.indexOf(id)).filter((index) => index >= 0);
  }

  select(indexes) {
    const ids = [...new Set(indexes)].map((index) => this.step.ids[index]).filter(Boolean);
    if (same(ids, this.#selectedIds)) return;
    this.#selectedIds = ids;
    this.#tell("select");
  }

  show(side) {
    if (side === this.side) return;
    this.side = side;
    this.#tell("show");
  }

  // For what changes the face and not the layout, such as a file that replaces another.
  redraw() { this.#tell("redraw"); }

  // Changes that follow each other quickly with the same `merge` are undone as one.
  change(edits, { merge } = {}) {
    if (!this.isRead) return this.#tell("change"); // Controls go back to what the draft holds.
    const { text, edits: earlier, tables, ids } = this.step;
    const changed = edited(tables, edits);
    if (same(changed, tables)) return;
    this.#push({ text, edits: [...earlier, ...edits], tables: changed, ids: idsAfter(ids, edits, changed) }, merge);
  }

  // `edits` are for a draft that was kept before the server had written them.
  replace(text, { merge, edits = [] } = {}) {
    if (text === this.text && same(edits, this.step.edits)) return;
    this.#push({ ...this.step, text, edits, unread: true }, merge);
  }

  undo() { if (this.canUndo) this.#go(this.#place - 1); }
  redo() { if (this.canRedo) this.#go(this.#place + 1); }

  // Takes in what the server made of a step, which by now may not be the latest.
  settle(step, { text, tables, problems, refused }) {
    const before = [this.text, this.tables, this.isRead];
    const { text: base, edits: written } = step;
    for (const each of new Set([step, ...this.#steps])) {
      if (each.text !== base || !written.every((edit, n) => each.edits[n] === edit)) continue;
      Object.assign(each, { text, edits: refused ? [] : each.edits.slice(written.length) });
      if (tables && !each.edits.length) read(each, tables);
    }
    if (!same(before, [this.text, this.tables, this.isRead])) this.#tell("change");
    if (step !== this.step || same(problems, this.problems)) return;
    this.problems = problems;
    this.#tell("problems");
  }

  #push(step, merge) {
    const merges = merge && merge === this.#merging?.merge && Date.now() < this.#merging.until;
    this.#steps = [...this.#steps.slice(0, this.#place + (merges ? 0 : 1)), step].slice(-MOST_STEPS);
    this.#go(this.#steps.length - 1, { merge, until: Date.now() + MERGE_MS });
  }

  #go(place, merging) {
    this.#merging = merging;
    this.#place = place;
    this.#tell("change");
  }

  #tell(name) {
    const moved = !same(this.selected, this.#told);
    this.#told = this.selected;
    this.dispatchEvent(new Event(name));
    if (moved && name !== "select") this.dispatchEvent(new Event("select"));
  }
}

function read(step, tables) {
  if (boxesOf(tables).length !== step.ids.length) step.ids = newIds(tables);
  Object.assign(step, { tables, unread: false });
}

function idsAfter(ids, edits, tables) {
  const reordering = edits.filter(({ op, path }) => op !== "set" && path[0] === "box" && path.length === 2);
  const { box } = edited({ box: ids }, reordering.map((edit) => ({ ...edit, value: ++lastId })));
  return box.length === boxesOf(tables).length ? box : newIds(tables);
}

export const draft = new Draft(opening);
