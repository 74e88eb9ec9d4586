/** A game in the address: its rules, draw rules and start, one line of play, and the place in that line. */

import { Game } from "./game.js";
import { movesOf } from "./tree.js";

/** @import {Channel} from "../../api.js" */
/** @import {Draws, GameRecord, Settings, Setup} from "../types.js" */

/** @type {(keyof Draws)[]} */
const DRAW_FIELDS = ["repetitions", "quiet_plies", "ending_quiet_plies", "quiet_at_start"];
const FIELDS = [
  "position",
  "rules",
  ...DRAW_FIELDS,
  "moves",
  "ply",
  "mode",
  "side",
  "level",
  "theme",
  "seed",
];

/** What to say of the parts of an address that have no effect, if any. @param {URLSearchParams} fields @param {string[]} modes */
export function strayNotice(fields, modes) {
  const unused = new Set(FIELDS);
  const strays = [...fields].filter(
    ([name, text]) =>
      !unused.delete(name) ||
      (name === "mode" && !modes.includes(text)) ||
      (name === "ply" && !/^\d+$/.test(text)),
  );
  const named = strays.map((pair) => pair.join("=")).join(", ");
  return (
    named && `This part of the address was not used: ${named}. It takes ${FIELDS.join(", ")}, each once.`
  );
}

/** The rules and draw rules that are not the usual ones. @param {Settings} settings @param {Setup} setup */
export function settingsFields({ rules, draws }, { usual }) {
  const changed = DRAW_FIELDS.filter((name) => (draws[name] ?? 0) !== usual.draws[name]);
  return {
    rules: rules !== usual.rules && rules,
    ...Object.fromEntries(changed.map((name) => [name, draws[name] || "off"])),
  };
}

/** @param {Game} game @param {Setup} setup */
export function gameFields({ header, current }, setup) {
  const line = movesOf([...current.path(), ...current.onward()]);
  return {
    position: header.start,
    ...settingsFields(header, setup),
    moves: line.join(","),
    ply: current.depth < line.length && current.depth,
  };
}

/**
 * The game of an address, or null if the server refuses it.
 * @param {URLSearchParams} fields
 * @param {{record?: GameRecord, review?: object | null} | null} entry what version 0.1 kept in the history beside
 *   the address: the whole record, and a review that did not heed the draw rules and is therefore made again
 * @param {Setup} setup @param {Channel} channel
 */
export async function readBookmark(fields, entry, setup, channel) {
  const moves = fields.get("moves")?.toLowerCase().split(",").filter(Boolean) ?? [];
  const ply = fields.get("ply")?.match(/^\d+$/)?.[0] ?? moves.length;
  const given = entry?.record ?? {
    rules: fields.get("rules") ?? setup.usual.rules,
    start: fields.get("position"),
    draws: Object.fromEntries(DRAW_FIELDS.map((name) => [name, fields.get(name)])),
    turns: moves.map((move) => ({ move })),
  };
  /** @type {GameRecord | null} */
  const record = await channel.ask("/_page/morris/record", given);
  if (!record) return null;
  const game = Game.from(record).with({ reviewing: Boolean(entry?.review) });
  const line = (game.root.find(moves) ?? game.end).path();
  return game.at(line.slice(0, Number(ply)).at(-1) ?? game.root);
}
