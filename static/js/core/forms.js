// What sending a form needs, and what keeps one from being sent twice. The server sees to the rest.

export function guardForms() {
  document.addEventListener("click", (event) => {
    const button = event.target.closest?.("button");
    const posts = button?.type === "submit" && button.form?.getAttribute("method") === "post";
    if (posts && event.detail > 1) event.preventDefault();
  });

  // A form that Back brings from a cache is there to make another.
  renewOnceFields();
  addEventListener("pageshow", ({ persisted }) => persisted && renewOnceFields());

  // No cache keeps this answer to a form, so Back and Reload have to ask for the plain page.
  if ("uncachedPost" in document.body.dataset) history.replaceState(null, "", location.href);
}

function renewOnceFields() {
  for (const field of document.querySelectorAll("input[name=once]")) {
    field.value = randomKey();
  }
}

// The token is the cookie's and not the page's, since signing in from another tab replaces it.
export function jsonHeaders() {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  return { "Content-Type": "application/json", "X-CSRFToken": token };
}

export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
