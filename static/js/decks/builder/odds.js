// The odds are fetched once the edits pause, so that no edit waits for them.
const odds = document.getElementById("deck-odds");
const watcher = new MutationObserver(() => odds.dispatchEvent(new Event("deck-changed")));
watcher.observe(document.getElementById("panel"), { subtree: true, childList: true, characterData: true });
