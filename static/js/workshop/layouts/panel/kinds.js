// The controls of an icon, and of the card's size.

import { element, fillMenu, labelled } from "../../settings/elements.js";
import { controls } from "../../settings/form.js";
import { draft } from "../draft.js";
import { rounded } from "../geometry.js";
import { byId, opening } from "../page.js";
import { choices } from "./menus.js";

const ROUNDEL = "(roundel)";
const [SMALLEST_MM, LARGEST_MM] = [20, 250];

// It is a figure's name, a picture's, or a table of letters and a colour.
export function icon(spec, place) {
  const select = element("select");
  const roundel = controls(spec.roundel, place);
  select.onchange = () => place.set(select.value === ROUNDEL ? { letters: place.key.slice(0, 2).toUpperCase() } : select.value);
  function show() {
    const isRoundel = typeof place.value === "object";
    fillMenu(select, [[ROUNDEL, spec.lettered], ...choices("pictures"), ...opening.panel.figures], isRoundel ? ROUNDEL : place.value);
    roundel.element.hidden = !isRoundel;
    if (isRoundel) roundel.show();
  }
  return { element: element("div", { className: "wide" }, labelled({ label: `{${place.key}}` }, select), roundel.element), show };
}

const sizeNow = () => [draft.tables.width ?? 63, draft.tables.height ?? 88];
const lying = (size) => size.toSorted((one, other) => other - one);

// The boxes grow and shrink with the card.
function resize(size) {
  const edits = draft.boxes.flatMap((box, index) => {
    const [from, to] = box.landscape ? [lying(sizeNow()), lying(size)] : [sizeNow(), size];
    const scaled = (key, axis) => ({ op: "set", path: ["box", index, key], value: rounded((box[key] * to[axis]) / from[axis]) });
    return [scaled("x", 0), scaled("y", 1), scaled("width", 0), scaled("height", 1)].filter(({ value }) => Number.isFinite(value));
  });
  draft.change([{ op: "set", path: ["width"], value: size[0] }, { op: "set", path: ["height"], value: size[1] }, ...edits]);
}

export function size(spec) {
  const { width, height } = byId("studio-words").dataset;
  const select = element("select", { onchange: () => select.value && resize(select.value.split("x").map(Number)) });
  const inputs = [0, 1].map(() => element("input", { type: "number", step: "any", min: SMALLEST_MM, max: LARGEST_MM, required: true }));
  for (const input of inputs) input.onchange = () => inputs.every((each) => each.reportValidity()) && resize(inputs.map((each) => each.valueAsNumber));
  let shown;
  function show() {
    if (shown === (shown = sizeNow().join("x"))) return;
    fillMenu(select, [...spec.sizes, ["", spec.own]], spec.sizes.some(([value]) => value === shown) ? shown : "");
    inputs.forEach((input, axis) => (input.value = sizeNow()[axis]));
  }
  const menu = labelled(spec, select);
  menu.classList.add("wide");
  return { element: element("div", { className: "settings wide" }, menu, labelled({ label: width }, inputs[0]), labelled({ label: height }, inputs[1])), show };
}
