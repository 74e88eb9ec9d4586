/** Positions and games coming in, by paste, drop or file, and going out as PGN or SVG. */

import { askForFile, Channel } from "../api.js";
import { download, fill, find, html, onClick, part } from "../dom.js";
import { clearError, showError } from "../notice.js";

/** @import {Study} from "./study.js" */
/** @import {GameRecord} from "./types.js" */

export class Records {
  #channel = new Channel();
  #picker = find("games", HTMLSelectElement);
  /** @type {GameRecord[]} */
  #games = [];
  /** The study's id when it holds one of `#games`. */
  #opened = "";

  /**
   * @param {Study} study
   * @param {(record: GameRecord) => Promise<boolean>} open
   */
  constructor(study, open) {
    this.study = study;
    this.open = open;
    this.#listenForRecords();
    this.#picker.addEventListener("change", () => this.#openGame(this.#picker.selectedIndex));
    onClick("save-pgn", () => save("pgn", "game.pgn", study.record()));
    onClick("save-svg", () => save("svg", "position.svg", study.line()));
  }

  cancel() {
    this.#channel.cancel();
  }

  draw() {
    this.#picker.hidden = this.#games.length < 2 || this.#opened !== this.study.id;
  }

  #listenForRecords() {
    const page = part("morris");
    const file = find("record-file", HTMLInputElement);
    const position = find("position", HTMLInputElement);
    onClick("record-open", () => file.click());
    onClick("record-read", () => this.#read(find("record-text", HTMLTextAreaElement).value));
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
    /** @type {{games: GameRecord[], problems: string[]} | null} */
    const answer = await this.#channel.ask(
      `/_page/morris/read?rules=${this.study.rules}`,
      new Blob([source]),
    );
    if (!answer) return;
    this.#games = answer.games;
    const titles = answer.games.map(
      ({ tags }, index) => `${index + 1}. ${tags?.White ?? "?"} – ${tags?.Black ?? "?"}`,
    );
    fill(this.#picker, ...titles.map((title) => html("option", {}, title)));
    await this.#openGame(0);
    if (answer.problems.length) showError(answer.problems.join("\n"));
  }

  /** @param {number} index */
  async #openGame(index) {
    if (!(await this.open(this.#games[index]))) return;
    this.#opened = this.study.id;
    this.draw();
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

/** @param {string} route @param {string} name @param {object} body */
function save(route, name, body) {
  askForFile(`/_page/morris/${route}`, body).then((content) => download(name, content), showError);
}
