// The table's page: turns clicks and forms into moves, and draws what the server answers.

import { drawBar } from "./bar.js";
import { cardDialog, drawDialogs, openCard, openPile, pileDialog, usePile } from "./dialogs.js";
import { listenForDrags } from "./dragging.js";
import { keepingFocus, listenForKeys } from "./keys.js";
import { firstMove } from "./moves.js";
import { face } from "./parts.js";
import { drawTable, show } from "./seats.js";
import { connect } from "./sending.js";
import { isHidden, layout, pieceOf, piecesIn, root, table } from "./table.js";

const post = connect((state) => {
  table.state = state;
  draw();
});

const onSeat = (op) => () => send({ op, seat: table.state.active });
const onTable = (op) => () => send({ op });
const ACTIONS = {
  ...Object.fromEntries(["turn", "undo", "redo", "restart"].map((op) => [op, onTable(op)])),
  untap: onSeat("untap"),
  mulligan: onSeat("mulligan"),
  pass: () => send({ op: "pass", seat: (table.state.active + 1) % table.state.seats.length }),
  draw: () => layout.areas.deck && send({ op: "draw", source: [table.state.active, "deck"] }),
  select(piece) {
    if (table.attaching) send({ op: "attach", piece: table.selected, host: piece.id });
    else select(piece.id === table.selected ? null : piece.id);
  },
  deselect: () => select(null),
  attach(piece) {
    for (const dialog of [cardDialog, pileDialog]) dialog.close();
    select(piece.id, true);
  },
  read: (piece) => openCard(piece.id),
  pile: (piece) => openPile(piece.at),
  keys: () => document.getElementById("keys-dialog").showModal(),
};
const FORMS = {
  seat: ({ deck }) => ({ op: "seat", deck: deck.value || null }),
  roll: ({ dice }) => ({ op: "roll", dice: dice.value }),
  token: ({ name }) => ({ op: "token", name: name.value }),
  mark: ({ marker }) => ({ op: "mark", piece: Number(cardDialog.dataset.piece), marker: marker.value.trim(), by: 1 }),
  pile: (_, submitter) => usePile(submitter.name),
};

function draw() {
  keepingFocus(() => {
    if (!pieceOf(table.selected)) Object.assign(table, { selected: null, attaching: false });
    drawTable();
    drawBar();
    drawDialogs();
  });
}

function select(id, attaching = false) {
  Object.assign(table, { selected: id, attaching });
  preview(id);
  draw();
}

// A card stays selected while others pay for it, and while it is given markers.
function send(move) {
  post(move);
  if (move.op === "mark" || move.op === "count") return;
  cardDialog.close();
  if (move.piece === undefined || move.piece === table.selected) select(null);
}

function perform({ move, action }, piece) {
  if (move) send(move);
  else if (action) ACTIONS[action](piece);
}

function preview(id) {
  const piece = pieceOf(id);
  if (piece && !isHidden(piece)) show("table-preview", face(piece, "large"));
}

root.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("[data-move], [data-action]");
  if (target.matches("dialog")) target.close();
  if (!button) return;
  const piece = pieceOf(button.closest("[data-piece]")?.dataset.piece ?? table.selected);
  const { move, action, repeats } = button.dataset;
  if (detail > 1 && action === "select" && piece.id === table.selected) perform(firstMove(piece), piece);
  else if (detail < 2 || repeats !== undefined) perform({ move: move && JSON.parse(move), action }, piece);
  closeMenuOf(button);
});

root.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form.dataset.makes in FORMS)) return;
  event.preventDefault();
  const move = FORMS[form.dataset.makes](form.elements, submitter);
  if (move) send(move);
  closeMenuOf(form);
});

root.addEventListener("change", ({ target }) => {
  if (target.id === "show-hands") table.showHands = target.checked;
  const by = target.valueAsNumber - Number(target.defaultValue);
  if (target.dataset.counts && Number.isInteger(by) && by) {
    // So that the next change, which may come before the answer, counts from here.
    target.defaultValue = target.value;
    send({ ...JSON.parse(target.dataset.counts), by });
  } else draw();
});

function closeMenuOf(control) {
  const menu = control.closest(".menu");
  if (!menu) return;
  menu.open = false;
  root.focus({ preventScroll: true });
}

for (const name of ["pointerover", "focusin"]) {
  root.addEventListener(name, ({ target }) => preview(target.closest("[data-piece]")?.dataset.piece));
}
listenForDrags({ send, select });
listenForKeys(perform);
draw();
preview(piecesIn([table.state.active, "hand"])[0]?.id);
root.focus({ preventScroll: true });
if (!document.querySelector("main > .notice[role=status]")) root.querySelector(".felt").scrollIntoView({ block: "end" });
