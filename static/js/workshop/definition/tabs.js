// The sections of the editor. The address remembers which one is open.

import { draft, form } from "./draft.js";

const tabs = [...document.querySelectorAll(".definition-nav [data-tab]")];

export function openTab(name) {
  form.dataset.tab = name;
  for (const tab of tabs) tab.ariaPressed = tab.dataset.tab === name;
  for (const part of form.querySelectorAll("[data-tabs]")) part.hidden = !part.dataset.tabs.split(" ").includes(name);
  history.replaceState(null, "", `#${name}`);
  draft.tell("tab");
}

export function startTabs() {
  for (const tab of tabs) tab.onclick = () => openTab(tab.dataset.tab);
  const asked = tabs.find((tab) => `#${tab.dataset.tab}` === location.hash)?.dataset.tab;
  openTab(draft.isRead ? (asked ?? tabs[0].dataset.tab) : "text");
}
