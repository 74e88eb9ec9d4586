/** A sheet of puzzles to print, which takes the server some seconds to make. */

import { ask } from "../../api.js";
import { download, part } from "../../dom.js";
import { clearError, showError } from "../../notice.js";

/** @param {string} buttonId busy meanwhile @param {string} route @param {object} body @param {string} name */
export async function saveWhenMade(buttonId, route, body, name) {
  const button = part(buttonId);
  if (button.ariaBusy === "true") return;
  button.ariaBusy = "true";
  clearError();
  await ask(`/_page/morris/${route}`, body).then(({ html }) => download(name, new Blob([html])), showError);
  button.ariaBusy = null;
}
