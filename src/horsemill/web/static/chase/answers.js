/** The odds, the fairest starts and the designer's sheet, as cards. */

import { button, capital, fill, html, part, svg } from "../dom.js";

/** @import {Bin, Odds, Report, Sheet} from "./types.js" */

const CHART = { width: 320, height: 110, axis: 18 };

/** @param {Report} report */
export function drawOdds({ odds, summary, error_bound, best_moves, near_ties }) {
  /** @type {["white" | "never" | "black", string][]} */
  const outcomes = [
    ["white", "White wins"],
    ["never", "Never ends"],
    ["black", "Black wins"],
  ];
  const bar = outcomes.map(([name]) => {
    const share = html("i", { class: name });
    share.style.flexGrow = String(1000 * odds[name].share);
    return share;
  });
  const figures = outcomes.map(([name, title]) =>
    html("p", { class: name }, html("b", {}, odds[name].text), title),
  );
  const length =
    odds.plies === "unbounded" ? "The expected length is unbounded" : `${odds.plies} plies expected`;
  fill(
    part("odds"),
    html("div", { class: "chances" }, ...figures),
    html("div", { class: "odds-bar" }, ...bar),
    html("p", {}, `${summary} ${length}.`),
    html("p", { class: "aside" }, `Proven error of each chance: at most ${error_bound}`),
    near_ties && html("p", { class: "aside" }, `${capital(near_ties)}.`),
  );
  fill(part("best-moves"), ...best_moves.map((move) => html("p", {}, move)));
}

/** @param {string} square @param {Odds} odds */
export const describe = (square, { white, black, never }) =>
  `${square}: White ${white.text}, Black ${black.text}${never.share > 0 ? `, never ${never.text}` : ""}`;

/** @param {Report["fairest"]} fairest @param {(starts: string[]) => void} choose */
export function drawFairest(fairest, choose) {
  const rows = fairest.map(({ name, starts, odds }) => [
    button(() => choose(starts), { title: "Start from here" }, name),
    odds.white.text,
    odds.black.text,
    odds.plies,
  ]);
  const oneSided = fairest.every(({ odds }) => Math.min(odds.white.share, odds.black.share) === 0);
  const remark = rows.length
    ? "None of these starts is fair: from each, only one side can win."
    : "Nobody can win from any of these starts.";
  fill(
    part("fairest"),
    oneSided && html("p", { class: "aside" }, remark),
    rows.length > 0 && table(["Starts", "White", "Black", "Plies"], rows),
  );
}

/** @param {Sheet} sheet */
export function drawSheet({ bins, no_length, sections }) {
  const caption =
    bins.some((bin) => bin.estimated) && html("p", { class: "aside" }, "Outlined bars are estimates.");
  fill(part("length"), bins.length ? histogram(bins) : html("p", { class: "aside" }, no_length), caption);
  const blocks = sections.map(({ title, header, rows, note, is_prose, listing }) =>
    html(
      "div",
      { class: is_prose ? "prose" : listing ? "listing" : header.length > 0 && "wide" },
      html("h3", {}, title),
      listing ? html("pre", {}, listing) : table(header, rows),
      note && html("p", { class: "aside" }, note),
    ),
  );
  fill(part("sheet"), ...blocks);
}

/** @param {string[]} head @param {(string | Node)[][]} rows */
function table(head, rows) {
  const heading = head.some(Boolean) && html("tr", {}, ...head.map((title) => html("th", {}, title)));
  const body = rows.map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell))));
  return html("table", {}, heading, ...body);
}

/** The chance that the game ends in each span of plies, stacked by winner. @param {Bin[]} bars */
function histogram(bars) {
  const { width, height, axis } = CHART;
  const tallest = Math.max(...bars.map((bar) => bar.white + bar.black));
  const step = width / bars.length;
  const columns = bars.map(({ first, last, white, black, estimated }, index) => {
    const [low, high] = [(height * white) / tallest, (height * black) / tallest];
    const column = { x: (index + 0.08) * step, width: 0.84 * step };
    const span = first === last ? `Ply ${first}` : `Plies ${first} to ${last}`;
    return svg(
      "g",
      { class: estimated && "estimated" },
      svg(
        "title",
        {},
        `${span}: White wins ${(100 * white).toFixed(2)}%, Black ${(100 * black).toFixed(2)}%`,
      ),
      svg("rect", { ...column, y: height - low, height: low, class: "white" }),
      svg("rect", { ...column, y: height - low - high, height: high, class: "black" }),
    );
  });
  const every = [1, 2, 5, 10, 20].find((count) => bars.length <= 6 * count) ?? bars.length;
  const ticks = bars.map(({ first, last }, index) => {
    const x = Math.min((index + (first === last ? 0.5 : 1)) * step, width - 3.5 * String(last).length);
    return (index + 1) % every === 0 && svg("text", { x, y: height + axis - 4 }, String(last));
  });
  const frame = {
    viewBox: `0 0 ${width} ${height + axis}`,
    role: "img",
    "aria-label": "Distribution of the length",
  };
  return svg("svg", frame, ...columns, ...ticks);
}
