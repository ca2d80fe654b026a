// A deck rule as a sentence of menus: "Deck | has at most | 2 | of each Name".

import { actionMenu, element, fillMenu, filled, listed } from "../settings/elements.js";
import { amountIn } from "../settings/values.js";
import { draft } from "./draft.js";
import { fields, zones } from "./menus.js";

const BOUNDS = ["min", "max", "exactly"];
const TOTALS = ["sum", "distinct", "highest", "span"];
const UNBOUNDED = ["require", "share", "allow"];
const MEASURING = [...TOTALS, "per", "value", "having", "every"];

const without = (keys) => Object.fromEntries(keys.map((key) => [key, undefined]));
const has = (rule, key) => rule[key] !== undefined;

function verbOf(rule) {
  if (has(rule, "min") && has(rule, "max")) return "between";
  return [...UNBOUNDED, ...BOUNDS].find((key) => has(rule, key)) ?? "measure";
}

function measureOf(rule) {
  const key = [...TOTALS, "per"].find((each) => has(rule, each));
  return key ? `${key}:${rule[key]}` : has(rule, "value") ? "value" : "count";
}

function withVerb(rule, verb) {
  const blank = without([...BOUNDS, ...UNBOUNDED]);
  const amount = rule.exactly ?? rule.min ?? rule.max ?? 1;
  if (UNBOUNDED.includes(verb)) return { ...blank, ...without(MEASURING), [verb]: { require: "", share: "color", allow: ["has:name"] }[verb] };
  if (verb === "between") return { ...blank, min: amount, max: amount };
  return verb === "measure" ? blank : { ...blank, [verb]: amount };
}

function withMeasure(rule, measure) {
  const [key, field] = measure.split(":");
  const kept = { having: key === "distinct" ? rule.having : undefined };
  if (key === "value") return { ...without(MEASURING), cards: undefined, value: "0" };
  return { ...without(MEASURING), ...kept, ...(field && { [key]: field }) };
}

function measures(words) {
  const [any, numbers] = [[...fields().filter(([id]) => !["text", "flavor"].includes(id)), ["card", words.card]], fields("number")];
  const each = (key, offered) => offered.map(([id, field]) => [`${key}:${id}`, filled(words.measures[key], { field })]);
  const ofNumbers = ["sum", "highest", "span"].flatMap((key) => each(key, numbers));
  return [["count", words.measures.count], ...each("per", any), ...each("distinct", any), ...ofNumbers, ["value", words.measures.value]];
}

// What a bound may be worked out from.
function references(words, place) {
  const numbers = fields("number");
  const rules = Object.entries(draft.rules[place.path[1]] ?? {}).filter(([id]) => id !== place.key);
  return [
    ...rules.map(([id, { label }]) => [`#${id}`, filled(words.ofRule, { rule: label })]),
    ...zones().flatMap(([zoneId, zone]) => numbers.map(([id, field]) => [`@${zoneId}.${id}`, filled(words.ofZone, { field, zone })])),
    ...(has(place.value, "per") ? numbers : []).map(([id, field]) => [id, filled(words.ofGroup, { field })]),
  ];
}

export function sentence({ words, label }, place) {
  const rule = () => place.value ?? {};
  const menu = (name, change) => element("select", { ariaLabel: words[name], onchange: ({ target }) => place.update(change(target.value)) });
  let lastAmount;
  function amount(name, keyOf, read = amountIn) {
    const input = element("input", { type: "text", ariaLabel: words[name], size: 3, onfocus: () => (lastAmount = input) });
    input.oninput = () => place.update({ [keyOf()]: read(input) }, { merge: `${place.name}.${name}` });
    input.show = () => String(read(input)) === String(rule()[keyOf()]) || (input.value = rule()[keyOf()] ?? "");
    return input;
  }
  const zone = menu("zone", (id) => ({ zone: id || undefined }));
  const verb = menu("verb", (chosen) => withVerb(rule(), chosen));
  const lower = amount("amount", () => BOUNDS.find((key) => has(rule(), key)));
  const upper = amount("upper", () => "max");
  const and = element("span", {}, words.and);
  const measure = menu("measure", (chosen) => withMeasure(rule(), chosen));
  const within = menu("within", (id) => ({ per: id || undefined }));
  const shared = menu("field", (id) => ({ share: id }));
  const value = amount("value", () => "value", (input) => input.value);
  const insert = actionMenu(words.insert, (reference) => {
    const input = [lastAmount, value, lower].find((each) => each && !each.hidden);
    input.value = /^\s*\d*\s*$/.test(input.value) ? reference : `${input.value} + ${reference}`;
    input.oninput();
    input.focus();
  });

  function show() {
    const [chosen, measured, chosenZones] = [verbOf(rule()), measureOf(rule()), listed(rule().zone)];
    const measuring = !UNBOUNDED.includes(chosen);
    const several = chosenZones.length > 1 ? [[chosenZones.join(), chosenZones.map((id) => new Map(zones()).get(id) ?? id).join(" + ")]] : [];
    fillMenu(zone, [["", words.whole], ...zones(), ...several], chosenZones.join());
    fillMenu(verb, Object.entries(words.verbs), chosen);
    fillMenu(measure, measures(words), measured);
    fillMenu(within, [["", words.overall], ...fields().map(([id, field]) => [id, filled(words.each, { field })])], rule().per ?? "");
    fillMenu(shared, fields(), rule().share ?? "");
    insert.offer(measuring && chosen !== "measure" ? references(words, place) : []);
    lower.hidden = !measuring || chosen === "measure";
    upper.hidden = and.hidden = chosen !== "between";
    measure.hidden = !measuring;
    within.hidden = !/^(sum|distinct):/.test(measured);
    shared.hidden = chosen !== "share";
    value.hidden = measured !== "value";
    for (const input of [lower, upper, value]) input.show();
  }

  const parts = [zone, verb, lower, and, upper, measure, within, shared, value, insert];
  return { element: element("div", { className: "setting wide rule-sentence", role: "group", ariaLabel: label }, ...parts), show };
}
