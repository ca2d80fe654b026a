// The page's words, and the server, which alone reads and writes queries.

export const words = document.getElementById("query-builder-page").dataset;

let menus;
let draft = {};

// From now on, the menus and the counts follow this unsaved game.toml.
export function useDefinition(toml) {
  [menus, draft] = [undefined, { toml }];
}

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

export const restate = (values) => ask(words.restateUrl, values);

async function ask(url, values) {
  const body = new URLSearchParams({ ...draft, ...values });
  const response = await fetch(url, { method: "POST", headers: { "X-CSRFToken": words.token }, body });
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}
