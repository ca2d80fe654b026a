// The print dialog: its address and its preview follow its controls.

import { RememberedOptions } from "./remembered.js";

const TYPING_PAUSE = 400;
const POLLING_PAUSE = 800;

const form = document.querySelector("#print-options");
const preview = document.querySelector("#print-preview");
const offline = document.querySelector("#print-offline");
const memory = document.querySelector("#print-memory");
const remembered = new RememberedOptions(form);
let timer, request;

function query() {
  const filled = [...new FormData(form)].filter(([, value]) => value !== "");
  return `?${new URLSearchParams(filled)}`;
}

function holds(conditions = "") {
  return conditions.split(" ").filter(Boolean).every((condition) => {
    const [name, values] = condition.split("=");
    return values.split(",").includes(form.elements[name].value);
  });
}

function showWhatApplies() {
  for (const part of form.querySelectorAll("[data-when]")) part.hidden = !holds(part.dataset.when);
  for (const control of form.querySelectorAll("[data-forms]")) {
    const field = control.closest(".print-field");
    field.hidden = !holds(`form=${control.dataset.forms} ${field.dataset.when ?? ""}`);
  }
  remembered.nameUnusual();
}

// While the preflight runs, only it is replaced, so that the pages are not drawn again.
async function refresh(address, { onlyPreflight = false } = {}) {
  clearTimeout(timer);
  request?.abort();
  const { signal } = (request = new AbortController());
  history.replaceState(null, "", address);
  try {
    const response = await fetch(address, { headers: { "X-Preview": "1" }, signal });
    if (!response.ok) throw new Error(response.statusText);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const focused = document.activeElement.id;
    if (onlyPreflight && fresh.querySelector("#print-preflight > *")) {
      const { childNodes } = fresh.querySelector("#print-preflight");
      preview.querySelector("#print-preflight").replaceChildren(...childNodes);
    } else {
      preview.replaceChildren(...fresh.body.childNodes);
    }
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    offline.hidden = true;
    pollIfPending();
  } catch {
    if (signal.aborted) return;
    offline.hidden = false;
  }
  preview.removeAttribute("aria-busy");
}

function pollIfPending() {
  if (!preview.querySelector("[data-pending]")) return;
  timer = setTimeout(() => refresh(location.href, { onlyPreflight: true }), POLLING_PAUSE);
}

form.addEventListener("input", ({ target }) => {
  if (target.type === "file") return target.form.requestSubmit();
  remembered.keep(target);
  showWhatApplies();
  preview.setAttribute("aria-busy", "true");
  request?.abort();
  clearTimeout(timer);
  timer = setTimeout(() => refresh(query()), TYPING_PAUSE);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  refresh(query());
});

preview.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-sheet]");
  if (!link) return;
  event.preventDefault();
  if (!preview.hasAttribute("aria-busy")) refresh(link.href);
});

for (const other of document.querySelectorAll("form[data-takes-options]")) {
  other.addEventListener("submit", () => {
    other.action = new URL(query(), other.action);
  });
}

memory.hidden = false;
memory.querySelector("button").addEventListener("click", () => {
  remembered.forget();
  showWhatApplies();
  refresh(query());
});

const restored = remembered.restore();
showWhatApplies();
if (restored) {
  preview.setAttribute("aria-busy", "true");
  refresh(query());
} else {
  pollIfPending();
}
