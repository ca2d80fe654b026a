// The bookmark of a search result shows whether the card is being considered, and turns that over.

const [results, panel] = ["results", "panel"].map((id) => document.getElementById(id));

function markBookmarks() {
  for (const button of results.querySelectorAll("[data-consider]")) {
    const [card, , zone] = button.dataset.slot.split(":");
    const row = panel.querySelector(`#considered [data-slot^="${card}:"]`);
    button.dataset.slot = row?.dataset.slot ?? `${card}::${zone}`;
    button.dataset.count = row ? 0 : 1;
    button.setAttribute("aria-pressed", Boolean(row));
  }
  watcher.takeRecords(); // Its own changes need no second look.
}

const watcher = new MutationObserver(markBookmarks);
for (const part of [results, panel]) {
  watcher.observe(part, { subtree: true, childList: true, attributeFilter: ["aria-pressed"] });
}
markBookmarks();
