// What the page says of saving: its state, what is waiting, and what the site did not do.

import { differences } from "./forecast.js";

const byId = (id) => document.getElementById(id);

export function showStatus(busy, cause) {
  byId("save-state").dataset.state = cause ? "failed" : busy ? "saving" : "saved";
  const alert = byId("save-failed");
  // The dialog would cover the message.
  if (cause && alert.hidden) byId("card-dialog").close();
  alert.hidden = !cause;
  byId("builder").classList.toggle("unsaved", Boolean(cause));
  for (const text of alert.querySelectorAll("[data-cause]")) text.hidden = text.dataset.cause !== cause;
}

export function showWaiting(deck, ahead) {
  const list = byId("waiting");
  const cards = differences(deck, ahead).map(({ card, zone, count }) => {
    const place = zone === "main" ? "" : ` (${deck.zone_labels[zone] ?? zone})`;
    return `${signed(count)} ${ahead.names[card] ?? ""}${place}`;
  });
  const settings = Object.entries({ name: "deck-name", format: "deck-format", as_of: "deck-date" })
    .filter(([key]) => ahead[key] !== deck[key])
    .map(([, id]) => byId(id).ariaLabel);
  const others = ahead.unforeseen.map((op) => list.dataset[op] ?? list.dataset.line);
  const text = [...cards, ...settings, ...others].join(" · ");
  if (list.textContent !== text) list.textContent = text;
}

// Messages gather until they are dismissed, since many changes may be answered in a moment.
export function tell(messages) {
  const alert = byId("refused");
  const list = alert.querySelector("ul");
  if (alert.hidden) list.replaceChildren();
  for (const message of messages) {
    if ([...list.children].some((item) => item.textContent === message)) continue;
    list.append(Object.assign(document.createElement("li"), { textContent: message }));
  }
  if (!messages.length) return;
  alert.hidden = false;
  byId("card-dialog").close();
}

export function signed(count) {
  return count > 0 ? `+${count}` : `${count}`;
}

byId("refused").querySelector("button").addEventListener("click", () => (byId("refused").hidden = true));
