/** The screen's one value: how it goes into the address and back, and how the form's game changes. */

import { locate, squareName } from "./squares.js";

/** @import {Layout, Setup, Side, Work} from "./types.js" */

/** @type {Side[]} */
export const SIDES = ["white", "black"];
export const HORSEMEET = {
  white: "knight@a1",
  black: "knight@h8",
  board: "8x8",
  torus: "",
  holes: "",
  white_policy: "",
  black_policy: "",
};
const VIEW = { heat: "", cap: "", payout: "" };
export const NOTHING_ASIDE = { holes: [], white: "", black: "" };
/** @type {Work} */
export const FRESH = {
  mode: "pair",
  ...HORSEMEET,
  aside: NOTHING_ASIDE,
  game: "",
  name: "game.toml",
  ...VIEW,
};
export const ADDRESS_FIELDS = [...Object.keys(HORSEMEET), "game", ...Object.keys(VIEW)];

/** What the server is asked, and the address holds. @param {Work} work @returns {Record<string, string>} */
export function questionOf(work) {
  const { mode, aside, name, game, heat, cap, payout, ...pair } = work;
  // An empty editor is still a game file, and is refused as one.
  const fields = { ...(mode === "file" ? { game: game || "\n" } : pair), heat, cap, payout };
  return Object.fromEntries(Object.entries(fields).filter(([, text]) => text));
}

/**
 * What an address asks for. A wrong value is kept, for the server to refuse; `strays` have no place at all.
 * @param {URLSearchParams} fields
 */
export function readFields(fields) {
  const isFile = fields.has("game");
  /** @type {Record<string, string>} */
  const given = isFile ? { game: "", ...VIEW } : { ...HORSEMEET, ...VIEW };
  const unused = new Set(Object.keys(given));
  const strays = [];
  for (const [spelling, text] of fields) {
    const name = spelling.toLowerCase().replaceAll("-", "_");
    if (unused.delete(name)) given[name] = text;
    else strays.push(`${spelling}=${text}`);
  }
  /** @type {Partial<Work>} */
  const changes = isFile ? { ...given, mode: "file" } : { ...given, mode: "pair", aside: NOTHING_ASIDE };
  return { changes, strays };
}

/** @param {string} text such as `knight@a1` */
export function splitPiece(text) {
  const [name, ...start] = text.split("@");
  return { name: name.trim(), start: start.join("@").trim().toLowerCase() };
}

/** @param {string} name @param {string} start */
export const joinPiece = (name, start) => (start ? `${name}@${start}` : name);

/** @param {Work} work */
export const holesOf = (work) => work.holes.toLowerCase().match(/[^\s,]+/g) ?? [];

/** @param {Work} work */
export const isTorus = (work) => /^(1|true)$/i.test(work.torus);

/** @param {string} board */
export const splitBoard = (board) => [...board.split(/[x×]/i), ""].map((side) => side.trim());

/** The size, unless it is one that the server will refuse. @param {string} board @param {Setup} setup */
function sizeOf(board, setup) {
  const [files, ranks] = splitBoard(board).map(Number);
  const fits = [files, ranks].every(
    (side) => Number.isInteger(side) && side > 0 && side <= setup.longest_side,
  );
  return fits && files * ranks <= setup.most_squares ? { files, ranks } : null;
}

/** @param {{files: number, ranks: number}} size */
const placesOf = ({ files, ranks }) =>
  Array.from({ length: files * ranks }, (_, n) => {
    const [x, y] = [n % files, Math.floor(n / files)];
    return { name: squareName(x, y), x, y };
  });

/** The form's game, which is drawn without asking the server. @param {Work} work @param {Setup} setup @returns {Layout | null} */
export function pairLayout(work, setup) {
  const size = sizeOf(work.board, setup);
  if (!size) return null;
  const pieces = SIDES.map((side) => ({ side, ...splitPiece(work[side]) }));
  const grid = { torus: isTorus(work), places: placesOf(size), holes: holesOf(work) };
  return { kind: "grid", ...grid, links: [], marks: [], pieces };
}

/** @param {Work} work @param {string[]} starts @returns {Partial<Work>} */
export function withStarts(work, starts) {
  const changes = { white: work.white, black: work.black, aside: { ...work.aside } };
  for (const [place, side] of SIDES.entries()) {
    const { name, start } = splitPiece(work[side]);
    changes[side] = joinPiece(name, starts[place]);
    if (start !== starts[place]) changes.aside[side] = "";
  }
  return changes;
}

/** @param {Work} work @param {string} square @returns {Partial<Work>} */
export function withHoleToggled(work, square) {
  const holes = new Set(holesOf(work));
  if (!holes.delete(square)) holes.add(square);
  return { holes: [...holes].join(",") };
}

/**
 * Holes and starts that the new board has no room for are put aside, and come back when it has. Such a piece
 * starts in a free corner meanwhile.
 * @param {Work} work @param {string} board @param {Setup} setup @returns {Partial<Work>}
 */
export function withBoard(work, board, setup) {
  const size = sizeOf(board, setup);
  if (!size) return { board };
  const every = [...new Set([...holesOf(work), ...work.aside.holes])];
  const holes = every.filter((hole) => locate(hole, size));
  const aside = { ...NOTHING_ASIDE, holes: every.filter((hole) => !holes.includes(hole)) };
  const wanted = SIDES.map((side) => work.aside[side] || splitPiece(work[side]).start);
  const free = placesOf(size)
    .map(({ name }) => name)
    .filter((name) => !holes.includes(name) && !wanted.includes(name));
  const [white, black] = SIDES.map((side, place) => {
    const fits = !wanted[place] || locate(wanted[place], size);
    if (!fits) aside[side] = wanted[place];
    const start = fits ? wanted[place] : side === "white" ? free.shift() : free.pop();
    return joinPiece(splitPiece(work[side]).name, start ?? "");
  });
  return { board, holes: holes.join(","), white, black, aside };
}
