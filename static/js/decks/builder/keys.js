// The builder's keys. None needs a modifier, and none acts while the player types in a box.

import { isComposing } from "../../core/composing.js";

const NEXT_DIGIT_MS = 700;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 };
const byId = (id) => document.getElementById(id);

export function listenForKeys({ act, open, showTab, quickAdd }) {
  const toSearch = () => {
    showTab("search");
    byId("search").elements.q.focus();
    byId("search").elements.q.select();
  };
  const toDeck = () => {
    showTab("deck");
    (byId("panel").querySelector("[data-stop]") ?? byId("panel")).focus();
  };
  const toQuickAdd = () => {
    showTab("deck");
    quickAdd.box.focus();
  };
  const help = () => byId("keys-dialog").showModal();
  const [undo, redo] = ["undo", "redo"].map((id) => () => byId(id).click());
  const anywhere = { a: toQuickAdd, s: toSearch, "/": toSearch, d: toDeck, u: undo, r: redo, h: help, "?": help };

  const step = (op, count) => (card) => act({ op, count }, card);
  const onCard = { "+": step("add", 1), "=": step("add", 1), "-": step("add", -1) };
  Object.assign(onCard, { Delete: step("set", 0), m: step("move", 1), i: open });
  onCard.c = (card) => card.querySelector("[data-consider]")?.click();
  const countAfter = digitReader();
  const lettersOn = rememberedSwitch(byId("keys-on"));

  function actionFor({ target, ctrlKey, metaKey, altKey, shiftKey, key: written, timeStamp }) {
    const key = written.length === 1 ? written.toLowerCase() : written;
    if (target.matches("input:not([type=checkbox], [type=radio]), select, textarea")) {
      return key === "Escape" && (() => leave(target));
    }
    if (altKey) return null;
    if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[key];
    const card = target.closest("[data-slot]:not([data-consider])");
    if (key in ARROWS && (card || target.matches("[data-stop]"))) return () => walk(card ?? target, key);
    if (card && /^\d$/.test(key)) return () => step("set", countAfter(card, key, timeStamp))(card);
    if (card && onCard[key]) return () => onCard[key](card);
    return lettersOn.checked && anywhere[key];
  }

  document.addEventListener("keydown", (event) => {
    if (!event.key || event.defaultPrevented || isComposing(event)) return;
    const action = !document.querySelector("dialog[open]") && actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}

function leave(box) {
  if (box.matches(".count")) box.value = box.defaultValue;
  const stop = box.closest("[data-slot]")?.querySelector("[data-stop]");
  if (stop) stop.focus();
  else box.blur();
}

// Digits in quick succession on one card make one number.
function digitReader() {
  let last = {};
  document.addEventListener("keydown", ({ key }) => /^(\d|Shift)$/.test(key) || (last = {}));
  return (card, digit, time) => {
    const goesOn = last.card === card && time - last.time < NEXT_DIGIT_MS && last.digits.length < 3;
    last = { card, time, digits: goesOn ? last.digits + digit : digit };
    return last.digits;
  };
}

// Left and right follow the reading order. Up and down go to the nearest card of the next line.
function walk(from, key) {
  const stops = [...(from.closest("#results, #panel")?.querySelectorAll("[data-stop]") ?? [])];
  const here = from.querySelector("[data-stop]") ?? from;
  const place = stops.indexOf(here);
  let onward = ARROWS[key] > 0 ? stops.slice(place + 1) : stops.slice(0, place).reverse();
  if (key === "ArrowUp" || key === "ArrowDown") {
    const gap = (a, b, side) => Math.abs(a.getBoundingClientRect()[side] - b.getBoundingClientRect()[side]);
    const first = onward.find((stop) => gap(stop, here, "top") > 4);
    onward = onward.filter((stop) => first && gap(stop, first, "top") <= 4);
    onward.sort((a, b) => gap(a, here, "left") - gap(b, here, "left"));
  }
  const beyond = ARROWS[key] > 0 ? ".pager button" : "input";
  (onward[0] ?? from.closest("section[aria-label]").querySelector(beyond))?.focus();
}

// Speech input types stray letters, so they can be turned off.
function rememberedSwitch(box) {
  box.checked = !document.cookie.includes("deck_keys=off");
  box.addEventListener("change", () => {
    document.cookie = `deck_keys=${box.checked ? "on" : "off"}; path=/; max-age=31536000; samesite=lax`;
  });
  return box;
}
