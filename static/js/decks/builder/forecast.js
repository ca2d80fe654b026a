// The deck as it will be once the waiting changes are saved: its copies, its settings, and what
// Undo and Redo would take back. Only the server can give the verdict.

import { readSlot, writeSlot } from "./steps.js";

const SETTINGS = { rename: ["name", "name"], format: ["format", "format"], date: ["as_of", "on"] };

export function forecast(deck, waiting) {
  const [undo, redo, names] = [[...deck.undo], [...deck.redo], { ...deck.names }];
  const before = new Map();
  const unforeseen = []; // The ops of changes whose effect only the server knows.
  let state = deck;
  // The server may have applied a change whose answer was lost.
  for (const change of waiting.filter(({ key }) => !deck.keys.includes(key))) {
    const [first] = change.steps;
    const from = { undo, redo }[first.op];
    Object.assign(names, change.names);
    before.set(change.key, state);
    if (!from) {
      state = change.steps.reduce(take, state);
      redo.length = 0;
    } else if (from.at(-1) === first.change) {
      state = before.get(from.pop()) ?? state;
    } else {
      continue;
    }
    (from === undo ? redo : undo).push(change.key);
    if (from ? !before.has(first.change) : "line" in first) unforeseen.push(first.op);
  }
  return { ...state, undo, redo, names, unforeseen };
}

// For each slot whose copies are about to change, by how many.
export function differences(deck, ahead) {
  return Object.keys({ ...deck.held, ...ahead.held })
    .map((slot) => ({ ...readSlot(slot), count: (ahead.held[slot] ?? 0) - (deck.held[slot] ?? 0) }))
    .filter(({ count }) => count);
}

function take(state, step) {
  if (step.op in SETTINGS) {
    const [setting, field] = SETTINGS[step.op];
    return { ...state, [setting]: step[field] };
  }
  const held = { ...state.held };
  const add = (slot, count) => {
    const had = held[writeSlot(slot)] ?? 0;
    held[writeSlot(slot)] = Math.max(had + count, 0);
    return held[writeSlot(slot)] - had;
  };
  if (step.op === "add") add(step, step.count);
  if (step.op === "set") held[writeSlot(step)] = step.count;
  if (step.op === "move") add({ ...step, zone: step.to || "main" }, -add(step, -step.count));
  if (step.op === "reprint") add({ ...step, printing: step.to }, -add(step, -Infinity));
  if (step.op === "lead") {
    for (const slot of Object.keys(held)) if (readSlot(slot).zone === step.zone) held[slot] = 0;
    add(step, 1);
  }
  return { ...state, held };
}
