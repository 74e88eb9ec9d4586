/** The one place where the page says that something went wrong. */

import { capital, fill, html, onClick, part } from "./dom.js";

/** Whoever showed the error that is up, or else the error itself. @type {unknown} */
let owner;

/** Text with its `commands` set as code. @param {string} text */
export const withCode = (text) =>
  text.split("`").map((piece, index) => (index % 2 ? html("code", {}, piece) : piece));

/** A sentence starts with a capital, but a square or a move does not. @param {string} text */
export const sentence = (text) => (/^[a-z]+[ :,]/.test(text) ? capital(text) : text);

/** @param {string | Error} reason @param {unknown} [by] who may take it down again */
export function showError(reason, by = reason) {
  owner = by;
  fill(part("notice-text"), ...withCode(sentence(reason instanceof Error ? reason.message : reason)));
  part("notice").hidden = false;
}

/** Takes down any error, or only one that was shown `by` the caller. @param {unknown} [by] */
export function clearError(by) {
  if (by === undefined || by === owner) part("notice").hidden = true;
}

onClick("notice-close", () => clearError());
