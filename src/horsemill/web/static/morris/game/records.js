/** Positions and games coming in, by paste, drop or file, and going out as PGN or SVG. */

import { ask, askForFile } from "../../api.js";
import { download, find, onClick, part } from "../../dom.js";
import { clearError, showError } from "../../notice.js";
import { recall, store } from "../../storage.js";
import { Game } from "./game.js";

/** @import {Desk} from "../desk.js" */
/** @import {GameRecord} from "../types.js" */

export class Records {
  #text = find("record-text", HTMLTextAreaElement);

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.#text.value = recall("morris.text") ?? "";
    this.#text.addEventListener("input", () => store("morris.text", this.#text.value));
    this.#listenForRecords();
    onClick("save-pgn", () => save("pgn", "game.pgn", desk.screen.game?.kept.record));
    onClick("save-svg", () => save("svg", "position.svg", desk.screen.game?.line() ?? desk.view?.header));
  }

  draw() {
    find("save-pgn", HTMLButtonElement).disabled = !this.desk.screen.game;
  }

  #listenForRecords() {
    const page = part("morris");
    const file = find("record-file", HTMLInputElement);
    const position = find("position", HTMLInputElement);
    onClick("record-open", () => file.click());
    onClick("record-read", () => this.#read(this.#text.value));
    position.addEventListener("focus", () => position.select());
    position.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.#read(position.value);
    });
    file.addEventListener("change", async () => {
      await this.#read(...(file.files ?? []));
      file.value = "";
    });
    document.addEventListener("paste", (event) => {
      if (page.hidden || isForField(event)) return;
      event.preventDefault();
      this.#receive(event.clipboardData);
    });
    document.addEventListener("dragover", (event) => {
      if (page.hidden) return;
      event.preventDefault();
      page.classList.add("receiving");
    });
    document.addEventListener("dragleave", () => page.classList.remove("receiving"));
    document.addEventListener("drop", (event) => {
      if (page.hidden) return;
      event.preventDefault();
      page.classList.remove("receiving");
      this.#receive(event.dataTransfer);
    });
  }

  /** @param {DataTransfer | null} data */
  #receive(data) {
    if (data) this.#read(...(data.files.length ? data.files : [data.getData("text/plain")]));
  }

  /**
   * A file goes as bytes, since the server knows more encodings than UTF-8. No paste gives up an earlier one.
   * @param {(File | string)[]} sources
   */
  async #read(...sources) {
    if (!sources.some(Boolean)) return;
    clearError();
    const { desk } = this;
    const { rules, draws } = desk.chosen;
    const query = new URLSearchParams(Object.entries({ rules, ...draws }).map((pair) => pair.map(String)));
    const games = [];
    const problems = [];
    for (const source of sources) {
      /** @type {{games: GameRecord[], problems: string[]}} */
      const answer = await ask(`/_page/morris/read?${query}`, new Blob([source])).catch(({ message }) => ({
        games: [],
        problems: [message],
      }));
      const origin = sources.length > 1 && source instanceof File ? `${source.name}: ` : "";
      games.push(
        ...answer.games.map((record) => Game.from(record).with({ reviewing: record.turns.length > 0 })),
      );
      problems.push(...answer.problems.map((problem) => origin + problem));
    }
    if (games.length) desk.screen.receive(games);
    if (problems.length) showError(problems.join("\n"));
    if (!games.length) return;
    // Leaves the field, so that the arrow keys step through the game at once.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    scrollTo({ top: 0 });
  }
}

/** The move field keeps the focus after a typed move, yet takes only a single word. @param {ClipboardEvent} event */
function isForField({ target, clipboardData }) {
  if (target === part("typed-move")) return /^\S+$/.test(clipboardData?.getData("text/plain").trim() ?? "");
  return target instanceof Element && target.matches(":read-write");
}

/** @param {string} route @param {string} name @param {object} [body] */
function save(route, name, body) {
  if (!body) return;
  clearError();
  askForFile(`/_page/morris/${route}`, body).then((content) => download(name, content), showError);
}
