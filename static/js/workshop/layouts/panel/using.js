// Puts files that have just been brought to use. Each use gives a sentence that says what it did.

import { draft, settings } from "../draft.js";
import { say } from "../page.js";
import { faceIndexes, view } from "../view.js";
import { isFont, nameOfFile } from "./menus.js";

const LETTERED = ["text", "badge", "stats", "pips"];
const STYLE = /[-_ ]?(regular|bold|italic)$/i;
const [LONGEST_KEY, LOGO_MM] = [30, 15];

const stemOf = (file) => file.replace(/^.*\/|\.\w+$/g, "");
const keyOf = (stem) => stem.toLowerCase().slice(0, LONGEST_KEY);
const isLettered = (index) => LETTERED.includes(draft.boxes[index].kind);
const isNamed = (file) => JSON.stringify(draft.tables).includes(JSON.stringify(file));

// "Body-Bold.ttf" is the bold of the font "body".
function fonts(files) {
  const families = {};
  for (const { file } of files.filter((each) => isFont(each.file))) {
    const key = keyOf(stemOf(file).replace(STYLE, "") || stemOf(file));
    const known = draft.tables.fonts?.[key];
    families[key] ??= typeof known === "string" ? { regular: known } : { ...known };
    families[key][stemOf(file).match(STYLE)?.[1].toLowerCase() ?? "regular"] = file;
    families[key].regular ??= file;
  }
  const [font] = Object.keys(families);
  if (!font) return [];
  const chosen = draft.selected.filter(isLettered);
  const boxes = draft.tables.fonts?.[font] ? [] : chosen.length ? chosen : [...draft.boxes.keys()].filter(isLettered);
  const declaring = Object.entries(families).map(([key, value]) => ({ op: "set", path: ["fonts", key], value }));
  draft.change([...declaring, ...boxes.flatMap((index) => settings(index, { font }))]);
  return [say(chosen.length || !boxes.length ? "fontSet" : "fontSetEverywhere", { name: font })];
}

function icons(files) {
  const names = files.map(({ file }) => keyOf(stemOf(file)));
  const chosen = draft.selected.filter(isLettered).flatMap((index) => settings(index, { icon: names[0] }));
  draft.change([...files.map(({ file }, n) => ({ op: "set", path: ["icons", names[n]], value: file })), ...chosen]);
  return names.map((name) => say("iconSet", { code: `{${name}}` }));
}

// It takes the place of the back that is for every card.
function backs([{ file }]) {
  const listed = draft.tables.back ?? [];
  const index = listed.findIndex((back) => !back.when);
  draft.change([index < 0 ? { op: "insert", path: ["back", listed.length], value: { file } } : { op: "set", path: ["back", index, "file"], value: file }]);
  draft.show("back");
  return [say("backSet")];
}

function insertPicture(index, file, place, earlier = []) {
  const value = { kind: "image", ...place, file, ...(view.face.landscape && { landscape: true }) };
  draft.change([...earlier, { op: "insert", path: ["box", index], value }]);
  draft.select([index]);
}

// A frame lies under all lettering. It is over the art if art shows through it, and else under.
function frames([{ file, hasWindow }]) {
  const kindOf = (index) => draft.boxes[index].kind;
  const backdrop = faceIndexes().filter((index) => kindOf(index) === "shape" || (hasWindow && kindOf(index) === "art"));
  const [first = 0] = faceIndexes();
  const sinking = backdrop.map((index, n) => ({ op: "move", path: ["box", index], to: first + n }));
  const [width, height] = view.face.size;
  insertPicture(first + backdrop.length, file, { x: 0, y: 0, width, height }, sinking);
  return [say("frameSet")];
}

function logo([{ file }]) {
  const [x, y] = view.face.size.map((mm) => (mm - LOGO_MM) / 2);
  insertPicture(draft.boxes.length, file, { x, y, width: LOGO_MM, height: LOGO_MM });
  return [say("logoSet")];
}

export function putToUse(purpose, added) {
  const files = added.map((each) => ({ ...each, file: nameOfFile(each.path) })).filter(({ file }) => !isNamed(file));
  const sentences = files.length ? { fonts, icons, backs, frames, logo }[purpose](files) : [];
  return sentences.length ? sentences : [say("fileKept")];
}
