// A TOML file that is being edited, with its history.
//
// A step of the history is a text, the edits that the server has yet to write into it, and the
// tables that those give. Events: "change" (the tables or the text) and "problems".

import { edited } from "./edits.js";

const MOST_STEPS = 200;
const MERGE_MS = 1000;

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Draft extends EventTarget {
  problems = [];
  #steps;
  #place = 0;
  #merging;

  constructor({ text, tables }) {
    super();
    this.#steps = [{ text, edits: [], tables: {}, unread: true }];
    if (tables) this.read(this.step, tables);
  }

  get step() { return this.#steps[this.#place]; }
  get tables() { return this.step.tables; }
  // It lacks the latest edits until the server has answered.
  get text() { return this.step.text; }
  // False while the tables are those of an earlier text, as when this one is not TOML.
  get isRead() { return !this.step.unread; }
  get canUndo() { return this.#place > 0; }
  get canRedo() { return this.#place < this.#steps.length - 1; }

  // Changes that follow each other quickly with the same `merge` are undone as one.
  change(edits, { merge } = {}) {
    if (!this.isRead) return this.tell("change"); // Controls go back to what the draft holds.
    const tables = edited(this.tables, edits);
    if (!same(tables, this.tables)) this.#push(this.stepAfter(edits, tables), merge);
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
      if (tables && !each.edits.length) this.read(each, tables);
    }
    if (!same(before, [this.text, this.tables, this.isRead])) this.tell("change");
    if (step !== this.step || same(problems, this.problems)) return;
    this.problems = problems;
    this.tell("problems");
  }

  stepAfter(edits, tables) { return { text: this.text, edits: [...this.step.edits, ...edits], tables }; }
  read(step, tables) { Object.assign(step, { tables, unread: false }); }
  tell(name) { this.dispatchEvent(new Event(name)); }

  #push(step, merge) {
    const merges = merge && merge === this.#merging?.merge && Date.now() < this.#merging.until;
    this.#steps = [...this.#steps.slice(0, this.#place + (merges ? 0 : 1)), step].slice(-MOST_STEPS);
    this.#go(this.#steps.length - 1, { merge, until: Date.now() + MERGE_MS });
  }

  #go(place, merging) {
    this.#merging = merging;
    this.#place = place;
    this.tell("change");
  }
}
