// The game's fields, and the layout's own fonts, icons and files, as the entries of menus.

import { filled } from "../../settings/elements.js";
import { draft } from "../draft.js";
import { byId, opening } from "../page.js";

const words = byId("studio-words").dataset;
const pair = (name) => [name, name];

// A layout names a file without its first folder.
export const nameOfFile = (path) => path.slice(path.indexOf("/") + 1);
export const isFont = (name) => /\.(ttf|otf|ttc|woff2?)$/i.test(name);

const ownIcons = () => Object.keys(draft.tables.icons ?? {});

const MENUS = {
  codes: () => [
    ...opening.panel.fields.map(([name, label]) => [`{${name}}`, label]),
    ...opening.panel.fields.map(([name, field]) => [`{${name}.label}`, filled(words.labelOf, { field })]),
    ...ownIcons().map((name) => pair(`{${name}}`)),
  ],
  icons: () => [["symbol", words.symbol], ...ownIcons().map(pair), ...opening.panel.figures.filter(([name]) => !ownIcons().includes(name))],
  fonts: () => [...new Set(["sans", "serif", ...Object.keys(draft.tables.fonts ?? {})])].map(pair),
  pictures: () => opening.panel.files.filter((path) => path.startsWith("art/")).map(nameOfFile).map(pair),
  fontFiles: () => opening.panel.files.filter(isFont).map(nameOfFile).map(pair),
};

export const choices = (name) => MENUS[name]();
