// Refresh fetches a published sheet and uploads it as a file, so that the server fetches nothing.

const MOST_MILLISECONDS = 120_000;
const REFUSALS = { 401: "closed", 403: "closed", 404: "missing", 410: "missing" };

const form = document.querySelector("#sheet-refresh");
const button = form.querySelector("button");

// Its message is the state that explains it.
class Refusal extends Error {}

function show(state) {
  for (const each of form.querySelectorAll("[data-state]")) each.hidden = each.dataset.state !== state;
  button.disabled = state === "fetching";
}

async function readUpTo(limit, response) {
  const reader = response.body?.getReader();
  const parts = [];
  let size = 0;
  for (let part = await reader?.read(); part && !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > limit) {
      await reader.cancel();
      throw new Refusal("large");
    }
    parts.push(part.value);
  }
  return parts;
}

function fileName(address) {
  const last = new URL(address).pathname.split("/").pop();
  if (!/\.\w+$/.test(last)) return "sheet.csv";
  try {
    return decodeURIComponent(last);
  } catch {
    return last;
  }
}

async function fetchSheet({ address, limit }) {
  const response = await fetch(address, {
    credentials: "omit",
    cache: "no-store",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(MOST_MILLISECONDS),
  });
  if (!response.ok) throw new Refusal(REFUSALS[response.status] ?? "failed");
  const file = new File(await readUpTo(Number(limit), response), fileName(address));
  // The content decides, since some servers call everything HTML.
  const start = await file.slice(0, 1024).text();
  if (/^\s*<(!doctype|!--|\?xml|html|head|body|meta|title|script)/i.test(start)) throw new Refusal("page");
  return file;
}

button.addEventListener("click", async () => {
  show("fetching");
  try {
    const files = new DataTransfer();
    files.items.add(await fetchSheet(form.dataset));
    form.elements.files.files = files.files;
    form.submit();
  } catch (error) {
    if (error instanceof Refusal) show(error.message);
    else show(error instanceof TypeError ? "unreachable" : "failed");
  }
});

// Back may bring the page as it was left, in the middle of a fetch.
addEventListener("pageshow", (event) => event.persisted && show(""));
show("");
