// The list of layers, top first: it selects, reorders, hides and locks boxes.

import { moveLayer, restack } from "./commands.js";
import { draft } from "./draft.js";
import { byId, copyOf, on, say, setChildren } from "./page.js";
import { choose, faceIndexes, idOf, isDrawn, nameOf, shownRect, view } from "./view.js";

const list = byId("layers");
const rowOf = new Map(); // By the box's id.
let sorting = false;

const indexOf = (part) => draft.step.ids.indexOf(Number(part.closest("li").dataset.id));

function row(index) {
  const [id, name] = [idOf(index), nameOf(index)];
  if (!rowOf.has(id)) rowOf.set(id, copyOf("layer-row"));
  const item = rowOf.get(id);
  const part = (selector) => item.querySelector(selector);
  item.dataset.id = id;
  part(".layer-label").textContent = part(".layer-name").title = name;
  part(".layer-name").ariaPressed = draft.selected.includes(index);
  part(".layer-grip").ariaLabel = say("reorder", { name });
  for (const mark of ["hidden", "locked"]) {
    const label = say(mark, { name });
    Object.assign(part(`[data-mark=${mark}]`), { ariaPressed: view[mark].has(id), ariaLabel: label, title: label });
  }
  const isWrong = draft.problems.some(({ key }) => `${key}.`.startsWith(`box.${index + 1}.`));
  const state = (isWrong && "mistake") || (view.face.places.get(id)?.overflows && "overflows") || (!isDrawn(index) && "elsewhere");
  part(".layer-state").textContent = state ? say(state) : "";
  item.dataset.state = state || "";
  // A small map of the card tells one shape from another.
  part("svg.layer-map").setAttribute("viewBox", `0 0 ${view.face.size.join(" ")}`);
  ["x", "y", "width", "height"].forEach((key, n) => part(".layer-place").setAttribute(key, Math.max(shownRect(index)?.[n] ?? 0, n > 1 ? 5 : 0)));
  return item;
}

function show() {
  if (!sorting) setChildren(list, faceIndexes().reverse().map(row));
}

// Scrolls the list alone, since the page must stay still under a pointer.
function reveal() {
  const item = rowOf.get(idOf(draft.selected.at(-1)));
  if (!item?.isConnected) return;
  const [inner, outer] = [item, list].map((each) => each.getBoundingClientRect());
  list.scrollTop += Math.min(inner.top - outer.top, 0) + Math.max(inner.bottom - outer.bottom, 0);
}

on(list, "click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const [index, marks] = [indexOf(button), view[button.dataset.mark]];
  if (!marks) {
    draft.show("front");
    return choose(index, event);
  }
  if (!marks.delete(idOf(index))) marks.add(idOf(index));
  view.tell("mark");
});

on(list, "keydown", (event) => {
  const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!way || !event.target.matches(".layer-grip")) return;
  event.preventDefault();
  restack(indexOf(event.target), way);
  event.target.scrollIntoView({ block: "nearest" });
});

Sortable.create(list, {
  handle: ".layer-grip",
  forceFallback: true, // Firefox starts no drag of its own on a button.
  fallbackTolerance: 4,
  onStart: () => (sorting = true),
  onEnd({ item, oldIndex, newIndex }) {
    sorting = false;
    if (oldIndex !== newIndex) moveLayer(indexOf(item), faceIndexes().reverse()[newIndex]);
    show();
  },
});

on(draft, "change select problems", show);
on(draft, "select", reveal);
on(view, "drawn mark", show);
show();
