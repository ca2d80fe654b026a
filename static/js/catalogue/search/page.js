// The search page follows the typing. It fetches the page that a link or a form would load,
// and takes the parts that differ.

import { reasonIn } from "../../core/refusals.js";

const TYPING_PAUSE_MS = 150;

const byId = (id, root = document) => root.getElementById(id);
const page = byId("search-page");
const form = page.querySelector(".search-box");
const box = form.elements.q;
const results = byId("results");
const failure = byId("search-failed");
const unanswered = failure.textContent;
const wide = matchMedia("(min-width: 56rem)"); // As in search.css.
const unfolded = new Map(); // By id. It outlasts a facet that some results lack.

let timer;
let request;
let shown = location.search;
let typingEntry = false; // Whether typing made this entry of the history, and may rewrite it.

page.classList.add("live");
unfoldFacets();
wide.addEventListener("change", unfoldFacets);

box.addEventListener("input", () => {
  cancel();
  timer = setTimeout(() => visit(addressOf(form), { typing: true }), TYPING_PAUSE_MS);
});
box.addEventListener("blur", () => (typingEntry = false));

page.addEventListener("submit", (event) => {
  if (new URL(event.target.action).pathname !== location.pathname) return;
  event.preventDefault();
  visit(addressOf(event.target), { entered: event.target === form });
});

page.addEventListener("change", ({ target }) => {
  if (target.id === "sort") target.form.requestSubmit();
});

page.addEventListener("click", async (event) => {
  const link = event.target.closest("a");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (link?.pathname !== location.pathname || modified) return;
  event.preventDefault();
  const turnsPage = link.closest(".pager");
  if (!(await visit(link.href))) return;
  if (turnsPage || wide.matches) scrollTo(0, 0);
});

addEventListener("popstate", () => {
  typingEntry = false;
  cancel();
  if (location.search !== shown) visit(location.href, { returning: true });
});

function addressOf(source) {
  const url = new URL(source.action);
  url.search = new URLSearchParams([...new FormData(source)].filter(([, value]) => value));
  return url.href;
}

function cancel() {
  clearTimeout(timer);
  request?.abort();
}

// Gives false where the request fails, or a later one overtakes it.
async function visit(url, { typing = false, entered = false, returning = false } = {}) {
  cancel();
  const { signal } = (request = new AbortController());
  const response = await fetch(url, { signal }).catch(() => null);
  const html = response ? await response.text().catch(() => "") : "";
  if (signal.aborted) return false;
  const next = new DOMParser().parseFromString(html, "text/html");
  failure.hidden = Boolean(byId("results", next));
  if (!failure.hidden) {
    failure.textContent = reasonIn(html) || unanswered;
    return false;
  }
  if (!returning) remember(response.url, typing, entered);
  shown = location.search;
  showForm(next, typing || entered);
  showResults(next, typing);
  // Signing in comes back to the address that its link was drawn for.
  byId("sign-in")?.replaceWith(byId("sign-in", next) ?? "");
  return true;
}

function remember(url, typing, entered) {
  const moved = url !== location.href;
  if (moved && typingEntry && (typing || entered)) history.replaceState(null, "", url);
  else if (moved) history.pushState(null, "", url);
  typingEntry = typing && (moved || typingEntry);
}

function showForm(next, keepText) {
  const nextForm = next.querySelector("#search-page .search-box");
  document.title = next.title;
  if (!keepText) box.value = nextForm.elements.q.value;
  box.setAttribute("aria-invalid", nextForm.elements.q.hasAttribute("aria-invalid"));
  for (const input of form.querySelectorAll("[type=hidden]")) input.remove();
  form.append(...nextForm.querySelectorAll("[type=hidden]"));
}

function showResults(next, typing) {
  byId("search-status").textContent = next.querySelector("[data-announce]").textContent;
  const mistakes = [...byId("mistakes", next).children];
  byId("mistakes").replaceChildren(...mistakes);
  // A query is often unfinished for a moment, so the last results stay behind its mistake.
  results.inert = typing && mistakes.length > 0;
  if (results.inert) return;
  keepingPlace(() => results.replaceChildren(...byId("results", next).children));
}

function keepingPlace(replace) {
  const focused = results.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = ["facet-list", "search-table"].map((id) => [
    id,
    { top: byId(id)?.scrollTop, left: byId(id)?.scrollLeft },
  ]);
  for (const each of results.querySelectorAll("details[id]")) unfolded.set(each.id, each.open);
  replace();
  for (const each of results.querySelectorAll("details[id]")) {
    each.open = unfolded.get(each.id) ?? each.open;
  }
  if (wide.matches) unfoldFacets();
  for (const [id, place] of scrolled) byId(id)?.scrollTo(place);
  if (focused) (byId(focused.id) ?? results).focus({ preventScroll: true });
}

function unfoldFacets() {
  byId("facets")?.toggleAttribute("open", wide.matches);
}
