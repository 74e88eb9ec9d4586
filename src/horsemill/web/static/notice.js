/** The one place where the page says that something went wrong. */

import { capital, fill, html, onClick, part } from "./dom.js";

/** Text with its `commands` set as code. @param {string} text */
export const withCode = (text) =>
  text.split("`").map((piece, index) => (index % 2 ? html("code", {}, piece) : piece));

/** A sentence starts with a capital, but a square or a move does not. @param {string} text */
export const sentence = (text) => (/^[a-z]+[ :,]/.test(text) ? capital(text) : text);

/** @param {string | Error} reason */
export function showError(reason) {
  fill(part("notice-text"), ...withCode(sentence(reason instanceof Error ? reason.message : reason)));
  part("notice").hidden = false;
}

export function clearError() {
  part("notice").hidden = true;
}

onClick("notice-close", clearError);
