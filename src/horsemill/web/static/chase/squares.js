/** Names of squares: files a to z, then aa, ab and so on. */

const A = "a".charCodeAt(0);

/** @param {number} file counted from 0 @returns {string} */
export const fileName = (file) =>
  (file < 26 ? "" : fileName(Math.floor(file / 26) - 1)) + String.fromCharCode(A + (file % 26));

/** @param {number} file @param {number} rank */
export const squareName = (file, rank) => `${fileName(file)}${rank + 1}`;

/** The file and rank of a square, if it is on the board. @param {string} name @param {{files: number, ranks: number}} board */
export function locate(name, { files, ranks }) {
  const [, letters = "", digits] = /^([a-z]+)([1-9]\d*)$/.exec(name) ?? [];
  const file = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - A + 1, 0) - 1;
  const rank = Number(digits) - 1;
  return file < files && rank < ranks ? { file, rank } : null;
}
