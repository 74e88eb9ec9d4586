/** Positions and games coming in, by paste, drop or file, and going out as PGN or SVG. */

import { askForFile, Channel } from "../../api.js";
import { download, find, onClick, part } from "../../dom.js";
import { clearError, showError } from "../../notice.js";
import { recall, store } from "../../storage.js";
import { Game } from "./game.js";

/** @import {Desk} from "../desk.js" */
/** @import {GameRecord} from "../types.js" */

export class Records {
  #channel = new Channel();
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
      await this.#read(file.files?.[0]);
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
    this.#read(data?.files[0] ?? data?.getData("text/plain"));
  }

  /** A file goes as bytes, since the server knows more encodings than UTF-8. @param {Blob | string} [source] */
  async #read(source) {
    if (!source) return;
    clearError();
    const { desk } = this;
    const { rules, draws } = desk.chosen;
    const query = new URLSearchParams(Object.entries({ rules, ...draws }).map((pair) => pair.map(String)));
    /** @type {{games: GameRecord[], problems: string[]} | null} */
    const answer = await this.#channel.ask(`/_page/morris/read?${query}`, new Blob([source]));
    if (!answer) return;
    const games = answer.games.map((record) =>
      Game.from(record).with({ reviewing: record.turns.length > 0 }),
    );
    desk.screen.receive(games);
    if (answer.problems.length) showError(answer.problems.join("\n"));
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
