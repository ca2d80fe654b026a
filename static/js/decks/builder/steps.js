// The steps that a button or a key stands for. The nearest `data-slot` says which card is meant.

const STEPS = {
  add: (data, slot) => ({ ...slot, count: Number(data.count) }),
  set: (data, slot) => ({ ...slot, count: Number(data.count) }),
  move: (data, slot) => ({ ...slot, to: data.to, count: Number(data.count) }),
  reprint: (data, slot) => ({ ...slot, to: data.to ? Number(data.to) : null }),
  lead: (data, { card, zone }) => ({ card, zone }),
  mend_line: (data) => ({ line: Number(data.line), card: Number(data.card) }),
  drop_line: (data) => ({ line: Number(data.line) }),
  format: (data) => ({ format: data.format }),
  date: () => ({ on: null }),
  undo: (data, slot, deck) => ({ change: deck.undo.at(-1) }),
  redo: (data, slot, deck) => ({ change: deck.redo.at(-1) }),
};

export function slotOf(element) {
  const slot = element.closest("[data-slot]")?.dataset.slot;
  return slot ? readSlot(slot) : null;
}

export function stepsFor(data, element, deck) {
  const slot = slotOf(element);
  if (data.op === "promote") {
    const held = slotsOf(slot.card, deck).slice(0, 1);
    const lead = { op: "lead", card: slot.card, zone: slot.zone };
    return [...held.map((each) => ({ op: "add", ...each, count: -1 })), lead];
  }
  if (data.op === "mend_lines") {
    const mends = data.mends.trim().split(" ").map((mend) => mend.split(":").map(Number));
    return mends.map(([line, card]) => ({ op: "mend_line", line, card }));
  }
  if (data.op === "move" && !data.to) {
    const to = deck.zones[(deck.zones.indexOf(slot.zone) + 1) % deck.zones.length];
    return to && to !== slot.zone ? stepsFor({ ...data, to }, element, deck) : [];
  }
  const step = { op: data.op, ...STEPS[data.op](data, slot, deck) };
  return [element.closest(".offer") ? withHeldPrinting(step, deck) : step];
}

// The search and quick add speak of a card, and so of the printing that the deck already has.
export function withHeldPrinting(step, deck) {
  if (step.op === "lead" || step.printing) return step;
  const slots = slotsOf(step.card, deck);
  const held = slots.find(({ zone }) => zone === step.zone);
  return { ...step, ...(held ?? (step.count < 0 && step.zone === "main" && slots[0])) };
}

function slotsOf(card, deck) {
  const held = Object.keys(deck.held).filter((slot) => deck.held[slot]);
  return held.map(readSlot).filter((slot) => slot.card === card && slot.zone !== deck.considering);
}

export function writeSlot({ card, printing, zone }) {
  return `${card}:${printing ?? ""}:${zone}`;
}

export function readSlot(text) {
  const [card, printing, ...zone] = text.split(":");
  return { card: Number(card), printing: printing ? Number(printing) : null, zone: zone.join(":") };
}
