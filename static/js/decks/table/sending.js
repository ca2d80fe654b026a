// Sends moves one at a time. Each has a key, so that sending it again makes it only once.

import { jsonHeaders, randomKey } from "../../core/forms.js";
import { root, words } from "./table.js";

const [PAUSE_MS, TIMEOUT_MS] = [2000, 15000];
const notice = document.getElementById("table-notice");

export function connect(onState) {
  const waiting = [];
  let sent = 0;

  async function sendAll() {
    root.ariaBusy = "true";
    while (waiting.length) {
      sent += 1;
      const { status, answer } = await ask({ method: "POST", headers: jsonHeaders(), body: waiting[0], keepalive: true });
      const isGone = [403, 404].includes(status);
      say(answer ? answer.refusal : isGone ? words.gone : words.offline);
      if (isGone) waiting.length = 0;
      else if (!answer) await new Promise((resume) => setTimeout(resume, PAUSE_MS));
      else {
        waiting.shift();
        onState(answer.state);
      }
    }
    root.ariaBusy = "false";
  }

  // Another tab may have moved, and Back may show a page from a cache.
  async function refresh() {
    const before = sent;
    const { answer } = document.hidden || waiting.length ? {} : await ask({});
    if (answer && sent === before) onState(answer.state);
  }

  document.addEventListener("visibilitychange", refresh);
  addEventListener("beforeunload", (event) => waiting.length && (waiting.length > 1 || !notice.hidden) && event.preventDefault());
  return (move) => waiting.push(JSON.stringify({ key: randomKey(), move })) === 1 && sendAll();
}

async function ask(options) {
  const response = await fetch(words.url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
  const json = await response?.json().catch(() => null);
  return { status: response?.status, answer: json?.state && json };
}

function say(text) {
  Object.assign(notice, { textContent: text ?? "", hidden: !text });
}
