// Asks again for a face that failed to load, as on poor Wi-Fi or while the site restarts.

const PAUSES = [1000, 5000, 20000, 60000]; // In all, longer than a rate limit lasts.
const failures = new WeakMap();

export function retryFaces() {
  document.addEventListener("error", ({ target }) => target.matches?.("img.face") && retry(target), true);
  for (const face of document.querySelectorAll("img.face")) {
    if (face.complete && !face.naturalWidth) retry(face);
  }
}

function retry(face) {
  const count = failures.get(face) ?? 0;
  failures.set(face, count + 1);
  if (count < PAUSES.length) setTimeout(() => face.isConnected && (face.srcset += ""), PAUSES[count]);
}
