/** What the coaching screens draw alike. */

import { html } from "../../dom.js";

/** @param {number | null} share */
export const percent = (share, decimals = 0) =>
  share === null ? "–" : `${(100 * share).toFixed(decimals)}%`;

/**
 * `alignment` has a `<` or `>` for each column.
 * @param {string[]} heads @param {string} alignment @param {(Node | string)[][]} rows
 */
export function tableOf(heads, alignment, rows) {
  /** @param {"th" | "td"} tag @param {(Node | string)[]} cells */
  const row = (tag, cells) =>
    html("tr", {}, ...cells.map((cell, at) => html(tag, { class: alignment[at] === ">" && "number" }, cell)));
  const body = html("tbody", {}, ...rows.map((cells) => row("td", cells)));
  return html("div", { class: "tabulated" }, html("table", {}, html("thead", {}, row("th", heads)), body));
}
