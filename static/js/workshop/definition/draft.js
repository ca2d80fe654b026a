// The definition that is being edited, and what the server says of it.

import { Draft } from "../settings/draft.js";
import { useDefinition } from "../queries/server.js";

const [PAUSE_MS, RETRY_MS] = [120, 3000];

export const byId = (id) => document.getElementById(id);
export const opening = JSON.parse(byId("definition-draft").textContent);
export const form = byId("draft");
// One more event: "answer". `rules` has each format's rules in words, from the last sound draft.
export const draft = Object.assign(new Draft(opening), { answer: {}, rules: {} });

let [asked, asking, timer, shownFindings, waitingButton] = [{}, false];

export async function post(address, values) {
  const body = new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...values });
  const response = await fetch(address, { method: "POST", body });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

// One request is out at a time, so an old answer never arrives after a newer one.
async function ask() {
  const { step } = draft;
  const others = form.elements.decklist.value + form.elements.how_to_play.value;
  if (asking) return;
  if (step === asked.step && others === asked.others) return settled();
  [asked, asking] = [{ step, others }, true];
  const answer = await post(form.dataset.edit, { toml: step.text, edits: JSON.stringify(step.edits) }).catch(() => null);
  asking = false;
  byId("unanswered").hidden = Boolean(answer);
  if (answer) takeIn(answer, step);
  else asked = {};
  askSoon(answer ? 0 : RETRY_MS);
}

function takeIn(answer, step) {
  draft.answer = answer;
  if (answer.rules) {
    draft.rules = answer.rules;
    useDefinition(answer.text);
  }
  // The server has escaped all that a designer wrote.
  if (answer.findings !== shownFindings) byId("findings").innerHTML = shownFindings = answer.findings;
  draft.settle(step, { ...answer, refused: answer.refused.length > 0 });
  draft.tell("answer");
}

function settled() {
  form.ariaBusy = null;
  const button = waitingButton;
  waitingButton = undefined;
  if (button) form.requestSubmit(button);
}

function askSoon(ms = PAUSE_MS) {
  form.ariaBusy = "true";
  clearTimeout(timer);
  timer = setTimeout(ask, ms);
}

draft.addEventListener("change", () => askSoon());
for (const name of ["decklist", "how_to_play"]) form.elements[name].addEventListener("input", () => askSoon());
form.addEventListener("submit", (event) => {
  if (!draft.step.edits.length) return;
  event.preventDefault(); // Until the text has the last change.
  waitingButton = event.submitter;
});
askSoon(0);
