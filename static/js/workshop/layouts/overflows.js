// Lists the cards whose text does not fit the draft, trying them a batch at a time.

import { showCard } from "./cards.js";
import { draft } from "./draft.js";
import { byId, element, on, post, say, setChildren, studio } from "./page.js";
import { view } from "./view.js";

const PAUSE_MS = 500;
const MOST_LISTED = 100;

const [list, status] = ["overflow-list", "overflow-status"].map(byId);
let tried; // The text that the list is for.
let search;
let timer;

async function find(toml, signal) {
  let found = [];
  let start = 0;
  let revision;
  for (let done = false; !done; ) {
    const response = await post(studio.dataset.overflows, { toml, start }, { signal });
    if (!response.ok) throw new Error(response.statusText);
    const batch = await response.json();
    if ((revision ??= batch.revision) !== batch.revision) return find(toml, signal); // The cards have changed.
    [found, start] = [[...found, ...batch.found], batch.tried];
    done = start >= batch.total || found.length >= MOST_LISTED;
    show(found, batch, done);
  }
}

function show(found, { tried, total }, done) {
  const key = !done ? "trying" : tried < total ? "manyOverflow" : found.length ? "someOverflow" : "allFit";
  const numbers = Object.entries({ tried, total, count: found.length });
  status.textContent = say(key, Object.fromEntries(numbers.map(([name, n]) => [name, n.toLocaleString(document.documentElement.lang)])));
  status.className = `badge ${found.length ? "warning" : done ? "success" : ""}`;
  status.ariaBusy = !done;
  const old = new Map([...list.children].map((button) => [button.value, button]));
  setChildren(list, found.map(({ id, label, fields }) => {
    const button = old.get(id) ?? element("button", { type: "button", className: "small", value: id });
    return Object.assign(button, { textContent: label, title: fields.join(", ") });
  }));
  markCurrent();
}

function markCurrent() {
  for (const button of list.children) button.ariaPressed = button.value === view.sample;
}

function stop(key) {
  clearTimeout(timer);
  search?.abort();
  tried = undefined;
  Object.assign(status, { textContent: say(key), className: "badge", ariaBusy: key === "waiting" });
}

// It waits for a pause, so that it does not slow the face down.
function follow() {
  if (draft.step.edits.length || !draft.isRead || draft.problems.length) {
    return stop(draft.problems.length ? "notTried" : "waiting");
  }
  if (draft.text === tried) return;
  stop("waiting");
  tried = draft.text;
  const { signal } = (search = new AbortController());
  timer = setTimeout(() => find(tried, signal).catch(() => signal.aborted || stop("notTried")), PAUSE_MS);
}

on(list, "click", ({ target }) => target.value && showCard(target.value));
on(draft, "change problems", follow);
on(draft, "redraw", () => stop("waiting"));
on(view, "drawn", follow);
on(view, "drawn", markCurrent);
