// Lists and tables whose items can be added, reordered and removed.

import { same } from "./draft.js";
import { button, element, filled, labelled, words } from "./elements.js";
import { controls, folding } from "./form.js";
import { Place } from "./place.js";

const LONGEST_ID = 40;

export function collection(spec, place) {
  const isList = spec.kind === "list";
  const list = element("ul", { className: "plain-list setting-items" });
  const items = new Map();
  const keysOf = (value) => (isList ? [...(Array.isArray(value) ? value : []).keys()] : Object.keys(value ?? {}));
  // A rule that is `false` switches off one that its format inherits.
  const keys = () => keysOf(place.value).filter((key) => !spec.skipped?.includes(key) && place.value[key] !== false);
  const offer = button("", () => place.set([...(place.value ?? []), ...offered()]), { className: "small" });
  const offered = () => place.page.offered?.(spec.offers) ?? [];

  function move(key, way) {
    const other = keys()[keys().indexOf(key) + way];
    const [from, to] = [items.get(key), items.get(other)];
    if (isList) [from.open, to.open] = [to.open, from.open];
    place.page.draft.change(place.at(key).editing({ op: "move", to: keysOf(place.value).indexOf(other) }));
    (isList ? to : from).element.querySelector(`:scope > div > [data-way="${way}"]:enabled, :scope > div > button:enabled`).focus();
  }

  async function remove(key, name) {
    const edits = place.at(key).editing({ op: "remove" });
    if (!spec.plain && place.page.mayRemove && !(await place.page.mayRemove(edits, name))) return;
    if (isList) for (const each of keys().slice(key)) items.get(each).open = items.get(each + 1)?.open;
    place.page.draft.change(edits);
    adder?.querySelector("button").focus();
  }

  function add(name) {
    const key = isList ? keys().length : freeId(name, [...keysOf(place.value), ...(place.page.takenIds?.(place) ?? [])]);
    const value = name ? { ...spec.new, [spec.named ?? "label"]: name } : spec.new;
    const earlier = isList && name ? offered() : [];
    if (earlier.length) place.set([...(place.value ?? []), ...earlier.filter((each) => each !== name), value]);
    else place.page.draft.change(place.at(key).editing({ op: isList ? "insert" : "set", value }));
    const added = items.get(keys().at(-1));
    if (added) added.open = true;
    place.page.show();
  }

  function show() {
    const wanted = keys();
    for (const key of items.keys()) if (!wanted.includes(key)) items.delete(key);
    for (const key of wanted) if (!items.has(key)) items.set(key, item(spec, place.at(key, { short: spec.short }), { move, remove }, spec.unfolded && key === wanted[0]));
    const elements = wanted.map((key) => items.get(key).element);
    if (elements.length !== list.children.length || elements.some((each, n) => each !== list.children[n])) list.replaceChildren(...elements);
    wanted.forEach((key, n) => items.get(key).show(n === 0, n === wanted.length - 1));
    offer.hidden = !offered().length;
    offer.textContent = filled(words.offer, { count: offered().length });
  }

  const adder = !spec.add ? undefined : isList && !spec.named ? element("p", {}, button(spec.add, () => add(), { className: "small" })) : namer(spec.add, add);
  const hint = spec.help && element("p", { className: "muted small" }, spec.help);
  const heading = spec.label && element("p", { className: "setting-heading" }, spec.label);
  return { element: element("div", { className: "setting-collection wide" }, heading, hint, list, offer, adder), show };
}

function item(spec, place, { move, remove }, open) {
  const [title, said] = [element("strong"), element("span", { className: "muted" })];
  const details = element("details", { open }, element("summary", {}, title, " ", said));
  const body = spec.plain && controls(spec.parts, place);
  const showBody = body?.show ?? folding(details, () => controls(spec.parts, place), place.page);
  const tools = [button("↑", () => move(place.key, -1)), button("↓", () => move(place.key, 1)), button("✕", () => remove(place.key, title.textContent))];
  [tools[0].dataset.way, tools[1].dataset.way] = [-1, 1];
  const made = element("li", {}, body?.element ?? details, element("div", { className: "setting-tools" }, ...tools));
  made.dataset.key = place.name;
  function show(isFirst, isLast) {
    const { label, sentence } = place.page.describe?.(spec, place) ?? {};
    const name = (title.textContent = place.value?.[spec.named ?? "label"] || label || (spec.kind === "list" ? `${spec.noun ?? ""} ${place.key + 1}` : place.key));
    said.textContent = sentence ?? "";
    [words.up, words.down, words.remove].forEach((pattern, n) => (tools[n].title = tools[n].ariaLabel = filled(pattern, { name })));
    [tools[0].disabled, tools[1].disabled, tools[2].disabled] = [isFirst, isLast, Boolean(spec.kept?.includes(place.key))];
    showBody();
  }
  return { element: made, show, get open() { return details.open; }, set open(value) { details.open = Boolean(value); } };
}

function namer(label, add) {
  const input = element("input", { type: "text", placeholder: words.name, maxLength: 200 });
  function submit() {
    const name = input.value.trim();
    input.value = "";
    if (name) add(name);
    else input.focus();
  }
  input.onkeydown = ({ key }) => key === "Enter" && submit();
  const row = element("div", { className: "setting-pair" }, input, button(words.add, submit, { className: "small", ariaLabel: label }));
  return labelled({ label }, input, row);
}

// An id never changes, so that a rename leaves cards, rules, layouts and decks as they are.
function freeId(name, taken) {
  const plain = name.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "").normalize();
  const stem = plain.replace(/[^\p{L}\p{N}]+/gu, "_").replace(/^[^\p{L}]+|_$/gu, "").slice(0, LONGEST_ID) || "new";
  let id = stem;
  for (let n = 2; taken.includes(id); n++) id = `${stem}_${n}`;
  return id;
}

// A table whose keys are values too, such as queries or numbers.
export function pairs(spec, table) {
  const place = table.parent.at(table.key, { goesWhenEmpty: true });
  const list = element("ul", { className: "plain-list setting-items" });
  const pending = { tables: {}, change: ([{ value }]) => (pending.tables = { name: value }) };
  const naming = controls([{ ...spec.name, key: "name" }], new Place({ ...place.page, draft: pending }));
  let [keys, rows] = [undefined, []];

  function add() {
    const name = String(pending.tables.name ?? "");
    if (!name) return naming.element.querySelector("select, input:not([hidden]), button").focus();
    pending.tables = {};
    if (place.at(name).value === undefined) place.at(name).set(spec.new);
    show();
  }

  function row(key) {
    const part = controls([{ ...spec.value, key, label: key, required: true }], place);
    const remove = button("✕", () => place.at(key).set(undefined), { ariaLabel: filled(words.remove, { name: key }) });
    return { ...part, element: element("li", {}, part.element, element("div", { className: "setting-tools" }, remove)) };
  }

  function show() {
    if (!same(keys, (keys = Object.keys(place.value ?? {})))) list.replaceChildren(...(rows = keys.map(row)).map((each) => each.element));
    for (const each of [...rows, naming]) each.show();
  }

  const hint = spec.help && element("p", { className: "muted small" }, spec.help);
  const adder = element("p", {}, button(words.add, add, { className: "small", ariaLabel: `${words.add}: ${spec.label}` }));
  const heading = element("p", { className: "setting-heading" }, spec.label);
  return { element: element("div", { className: "setting-collection wide" }, heading, hint, list, naming.element, adder), show };
}
