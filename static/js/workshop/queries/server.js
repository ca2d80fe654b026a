// The page's words, and the server, which alone reads and writes queries.

export const words = document.getElementById("query-builder-page").dataset;

let menus;

export function fieldMenus() {
  menus ??= ask(words.menusUrl).then(
    (answer) => answer.fields,
    (error) => {
      menus = undefined;
      throw error;
    },
  );
  return menus;
}

export function restate(values) {
  const headers = { "X-CSRFToken": words.token };
  return ask(words.restateUrl, { method: "POST", headers, body: new URLSearchParams(values) });
}

async function ask(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}
