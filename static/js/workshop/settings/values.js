// The controls that set one value. Each gives its element, and `show` to bring it up to date.

import { same } from "./draft.js";
import { actionMenu, choicesOf, element, fillMenu, labelled, listed, words } from "./elements.js";

// What is being typed is left alone, unless the value changes in some other way.
export function bind(spec, place, input, read, write, event = "input") {
  let known = null;
  input.addEventListener(event, () => {
    const given = read();
    const isBlank = given === "" || same(given, spec.default ?? []) || same(given, []);
    known = isBlank && !spec.required ? undefined : given;
    place.set(known, { merge: place.name });
  });
  return () => same(place.value, known) || write((known = place.value) ?? spec.default);
}

function typed(spec, place, input, read = () => input.value, text = String) {
  const show = bind(spec, place, input, read, (value) => (input.value = text(value ?? "")));
  return { element: labelled(spec, input), show };
}

export const amountIn = ({ value }) => (/^\s*-?\d{1,15}\s*$/.test(value) ? Number(value) : value);
const linesIn = ({ value }) => value.split("\n").filter((line) => line.trim());
// A line break in a short text is typed as \n.
const escaped = (value) => listed(value).join(", ").replaceAll("\n", "\\n");

function text(spec, place) {
  const input = element("input", { type: "text" });
  return typed(spec, place, input, () => input.value.replaceAll("\\n", "\n"), escaped);
}

const prose = (spec, place) => typed(spec, place, element("textarea", { rows: 2 }));
const date = (spec, place) => typed(spec, place, element("input", { type: "date" }));

function amount(spec, place) {
  const input = element("input", { type: "text", size: 6 });
  return typed(spec, place, input, () => amountIn(input));
}

function number(spec, place) {
  const input = element("input", { type: "number", step: "any", min: spec.min ?? "", max: spec.max ?? "" });
  return typed(spec, place, input, () => (input.value === "" ? "" : input.valueAsNumber));
}

function lines(spec, place) {
  const input = element("textarea", { rows: 2 });
  return typed(spec, place, input, () => linesIn(input), (value) => listed(value).join("\n"));
}

function numbers(spec, place) {
  const input = element("input", { type: "text", inputMode: "numeric" });
  return typed(spec, place, input, () => input.value.split(/[\s,;]+/).filter(Boolean).map((value) => amountIn({ value })), escaped);
}

// A table that is one of several things, by the key that it has. Each case has a label and a value.
function switching(spec, place) {
  const select = element("select", { onchange: () => place.set(spec.cases[select.value][1]) });
  const choices = Object.entries(spec.cases).map(([key, [label]]) => [key, label]);
  const show = () => fillMenu(select, choices, Object.keys(spec.cases).find((key) => place.value?.[key] !== undefined) ?? "");
  return { element: labelled(spec, select), show };
}

// The old name becomes an alias, so that cards, queries and old sheets still find what it named.
function name(spec, place) {
  const input = element("input", { type: "text" });
  input.onchange = () => {
    const [old, given] = [place.value, input.value.trim()];
    if (!given && spec.required) return (input.value = old);
    const aliases = [...new Set([...listed(place.parent.value?.aliases), old])].filter((each) => each && each !== given);
    place.parent.update({ [place.key]: given || undefined, aliases: aliases.length ? aliases : undefined });
  };
  let known = null;
  const show = () => known === place.value || (input.value = (known = place.value) ?? spec.default ?? place.parent.key);
  return { element: labelled(spec, input), show };
}

function flag(spec, place) {
  const input = element("input", { type: "checkbox" });
  const usual = { ...spec, default: spec.default ?? false };
  const show = bind(usual, place, input, () => input.checked, (value) => (input.checked = value));
  return { element: element("div", { className: "setting wide" }, element("label", { className: "choice" }, input, spec.label)), show };
}

function choice(spec, place) {
  const select = element("select");
  select.onchange = () => {
    const usual = !spec.required && select.value === (spec.default ?? "");
    place.set(usual ? undefined : (spec.values?.[select.value] ?? select.value));
  };
  function show() {
    const choices = choicesOf(spec, place);
    const mayBeBlank = !spec.required && !spec.default && !choices.some(([value]) => value === "");
    fillMenu(select, mayBeBlank ? [["", words.none], ...choices] : choices, String(place.value ?? spec.default ?? ""));
  }
  return { element: labelled(spec, select), show };
}

function several(spec, place) {
  const boxes = element("div", { className: "setting-ticks" });
  let offered;
  boxes.onchange = ({ target }) => {
    const others = listed(place.value).filter((each) => each !== target.value);
    const chosen = target.checked ? [...others, target.value] : others;
    place.set(chosen.length || typeof place.key === "number" ? chosen : undefined);
  };
  function show() {
    const [chosen, known] = [listed(place.value), choicesOf(spec, place)];
    const all = [...known, ...chosen.filter((each) => !known.some(([value]) => value === each)).map((each) => [each, each])];
    if (!same(all, offered)) {
      const box = ([value, label]) => element("label", { className: "choice" }, element("input", { type: "checkbox", value }), label);
      boxes.replaceChildren(...(offered = all).map(box));
    }
    for (const input of boxes.querySelectorAll("input")) input.checked = chosen.includes(input.value);
  }
  const hint = spec.help && element("div", { className: "muted small" }, spec.help);
  return { element: element("fieldset", { className: "setting wide" }, element("legend", {}, spec.label), boxes, hint), show };
}

// A menu of the named shades, and a picker for any other colour.
function color(spec, place) {
  const select = element("select");
  const picker = element("input", { type: "color", ariaLabel: `${spec.label}: ${words.pick}` });
  picker.oninput = () => place.set(picker.value, { merge: place.name });
  select.onchange = () => place.set(select.value === "#" ? picker.value : select.value || undefined);
  function show() {
    const value = String(place.value ?? "");
    const isHex = /^#([0-9a-f]{3}){1,2}$/i.test(value);
    const choices = [["", spec.default ? words.usual : words.none], ...(spec.shades ?? []), ["#", isHex ? value : words.pick]];
    fillMenu(select, choices, isHex ? "#" : value);
    picker.hidden = !isHex;
    picker.value = isHex ? value.replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3") : (spec.default ?? "#3a6ea5");
  }
  return { element: labelled(spec, select, element("div", { className: "setting-pair" }, select, picker)), show };
}

function query(spec, place) {
  const input = element("input", { type: "text", spellcheck: false, autocapitalize: "off" });
  const builder = element("query-builder", {}, input);
  builder.toggleAttribute("references", Boolean(spec.references));
  const show = bind(spec, place, input, () => input.value, (value) => {
    input.value = value ?? "";
    builder.refresh?.();
  });
  const made = labelled(spec, input, builder);
  made.classList.add("wide");
  return { element: made, show };
}

// Text with {fields} in it. With `several`, each line is a template of its own.
function template(spec, place) {
  const input = element("textarea", { rows: spec.several ? 2 : 1, spellcheck: false });
  const insert = actionMenu(words.insert, (code) => {
    input.setRangeText(code, input.selectionStart, input.selectionEnd, "end");
    input.dispatchEvent(new Event("input"));
    input.focus();
  });
  const read = () => {
    const parts = (spec.several ? linesIn(input) : [input.value]).map((line) => line.replaceAll("\\n", "\n"));
    return parts.length === 1 ? parts[0] : parts;
  };
  const { element: made, show } = typed(spec, place, input, read, (value) => listed(value).map(escaped).join("\n"));
  input.after(insert);
  made.classList.add("wide");
  return { element: made, show: () => (show(), insert.offer(place.page.choices("codes"))) };
}

function translations(spec, place) {
  const table = place.parent.at(place.key, { goesWhenEmpty: true });
  const own = place.page.draft.tables.language ?? "en";
  const languages = new Map(spec.languages.filter(([code]) => code !== own));
  for (const code of Object.keys(table.value ?? {})) languages.set(code, languages.get(code) ?? code);
  const parts = [...languages].map(([code, language]) => text({ label: `${spec.label} (${language})` }, table.at(code)));
  const made = element("div", { className: "setting stack" }, ...parts.map((part) => part.element));
  return { element: made, show: () => parts.forEach((part) => part.show()) };
}

export const VALUES = { text, prose, date, amount, number, numbers, switch: switching, lines, name, flag, choice, several, color, query, template, translations };
