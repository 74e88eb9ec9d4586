/** The editor for game files: examples, opening and saving, and the text itself. */

import { Channel } from "../api.js";
import { capital, download, fill, find, html, onClick, part } from "../dom.js";
import { questionOf } from "./work.js";

/** @import {State} from "../state.js" */
/** @import {Setup, Work} from "./types.js" */

export class FileEditor {
  #text = find("game-text", HTMLTextAreaElement);
  #channel = new Channel();

  /** @param {Setup} setup @param {State<Work>} state @param {(text: string) => void} onTyping */
  constructor(setup, state, onTyping) {
    this.state = state;
    const examples = find("game-examples", HTMLSelectElement);
    for (const name of Object.keys(setup.examples)) {
      examples.append(
        html("option", { value: name }, capital(name.replace(".toml", "").replaceAll("-", " "))),
      );
    }
    examples.addEventListener("change", () => {
      const name = examples.value;
      examples.value = "";
      this.#load(name, setup.examples[name]);
    });
    const picker = find("game-file", HTMLInputElement);
    onClick("open-game", () => picker.click());
    picker.addEventListener("change", async () => {
      const [file] = picker.files ?? [];
      const answer = file && (await this.#channel.ask("/_page/chase/text", file));
      picker.value = "";
      if (answer) this.#load(file.name, answer.text);
    });
    onClick("save-game", () => {
      const { name, game } = state.value;
      download(name, new Blob([game], { type: "application/toml" }));
      fill(part("game-saved"), `Saved as ${name}`);
    });
    onClick("to-file", () => this.startFromForm());
    this.#text.addEventListener("input", () => onTyping(this.#text.value));
  }

  /** @param {Work} work */
  draw({ game }) {
    if (this.#text.value !== game) this.#text.value = game;
    fill(part("game-saved"));
  }

  /** Writes the form's game into the editor. */
  async startFromForm() {
    const answer = await this.#channel.ask(
      "/_page/chase/toml",
      questionOf({ ...this.state.value, mode: "pair" }),
    );
    if (answer) this.#load("game.toml", answer.text, "Wrote the form’s game over the file");
  }

  /** Rewrites the starts in the text, unless it has changed meanwhile. @param {string[]} starts */
  async restart(starts) {
    const { game } = this.state.value;
    const answer = await this.#channel.ask("/_page/chase/toml", { game, starts });
    if (answer && this.state.value.game === game)
      this.state.replace({ game: answer.text }, "Changed a start");
  }

  /** @param {string} name @param {string} game */
  #load(name, game, act = `Opened ${name}`) {
    /** @type {Partial<Work>} */
    const changes = { mode: "file", name, game };
    if (["", game].includes(this.state.value.game)) this.state.set(changes);
    else this.state.replace(changes, act);
  }
}
