/** The chase screen. It is drawn from one value, which is kept in storage and in the address. */

import { addressOf, writeAddress } from "../address.js";
import { ask, askForFile } from "../api.js";
import { download, fill, find, onClick, part } from "../dom.js";
import { clearError, showError } from "../notice.js";
import { State } from "../state.js";
import { Board } from "./board.js";
import { FileEditor } from "./editor.js";
import { PairForm } from "./form.js";
import { Results } from "./results.js";
import { SamplePlayer } from "./sample.js";
import {
  ADDRESS_FIELDS,
  FRESH,
  HORSEMEET,
  NOTHING_ASIDE,
  pairLayout,
  questionOf,
  readFields,
  withHoleToggled,
  withStarts,
} from "./work.js";

/** @import {Setup, Work} from "./types.js" */

const TYPING_PAUSE_MS = 500;
const LONGEST_IN_ADDRESS = 50_000;

export class ChasePage {
  #state = new State("chase", FRESH, () => this.#draw());
  #view = {
    heat: find("heat", HTMLSelectElement),
    cap: find("cap", HTMLInputElement),
    payout: find("payout", HTMLInputElement),
  };
  /** Why the value is changing: an act is a step for the back button, and typing is solved after a pause. @type {"act" | "typing" | "view"} */
  #cause = "act";
  #timer = 0;

  static async create() {
    return new ChasePage(await ask("/_page/chase/setup"));
  }

  /** @param {Setup} setup */
  constructor(setup) {
    const state = this.#state;
    this.setup = setup;
    this.form = new PairForm(setup, (change) => state.set(change(state.value)));
    this.editor = new FileEditor(setup, state, (game) => this.#because("typing", () => state.set({ game })));
    this.board = new Board(find("chase-board", SVGSVGElement), {
      toggleHole: (square) => state.value.mode === "pair" && state.set(withHoleToggled(state.value, square)),
      restart: (starts) => this.#restart(starts),
      inspect: (square) => this.results.inspect(square),
    });
    /** @type {Results} */
    this.results = new Results(this.board, (starts) => this.#restart(starts));
    this.sample = new SamplePlayer(this.board);
    for (const [name, field] of Object.entries(this.#view)) {
      field.addEventListener("change", () =>
        this.#because("view", () => state.set({ [name]: field.value.trim() })),
      );
    }
    part("mode-pair").addEventListener("change", () => state.set({ mode: "pair" }));
    part("mode-file").addEventListener("change", () => {
      state.set({ mode: "file" });
      if (!state.value.game) this.editor.startFromForm();
    });
    onClick("fill-holes", () =>
      state.replace({ holes: "", aside: { ...state.value.aside, holes: [] } }, "Filled the holes"),
    );
    onClick("horsemeet", () => state.replace({ ...HORSEMEET, aside: NOTHING_ASIDE }, "Back to Horsemeet"));
    onClick("sample", () =>
      this.sample.running ? this.sample.stop() : this.sample.start(questionOf(state.value)),
    );
    onClick("save-sheet", () => this.#saveSheet());
  }

  /** An address is an entry of our own, a bare `#chase` for the kept work, or a bookmark. @param {URLSearchParams} fields */
  open(fields) {
    const state = this.#state;
    const { changes, strays } = readFields(fields);
    const isKept = fields.size === 0 || location.hash === addressOf("chase", addressFields(state.value));
    /** @type {Work} */
    const wanted = { ...state.value, ...(isKept ? {} : (history.state?.work ?? changes)) };
    // Going back to a game of the form leaves the editor's text alone.
    if (wanted.mode === "pair") Object.assign(wanted, { game: state.value.game, name: state.value.name });
    const isOwn = Boolean(history.state?.work) && wanted.game === state.value.game;
    const isFresh = JSON.stringify(state.value) === JSON.stringify(FRESH);
    state.show();
    this.#because("view", () => {
      if (isKept || isOwn || isFresh) state.set(wanted);
      else state.replace(wanted, "Opened the game in the address");
    });
    if (strays.length > 0) {
      const takes = `${ADDRESS_FIELDS.join(", ")}, each once, and with game none of the form’s`;
      showError(`This part of the address was not used: ${strays.join(", ")}. It takes ${takes}.`, this);
    }
  }

  close() {
    clearTimeout(this.#timer);
    this.sample.stop();
    this.results.cancel();
  }

  /** @param {"typing" | "view"} cause @param {() => void} change */
  #because(cause, change) {
    this.#cause = cause;
    change();
    this.#cause = "act";
  }

  /** @param {string[]} starts */
  #restart(starts) {
    if (this.#state.value.mode === "file") this.editor.restart(starts);
    else this.#state.set(withStarts(this.#state.value, starts));
  }

  #draw() {
    const work = this.#state.value;
    this.close();
    clearError(this);
    writeAddress("chase", addressFields(work), this.#cause === "act" ? "push" : "replace", { work });
    part("chase").dataset.mode = work.mode;
    find(`mode-${work.mode}`, HTMLInputElement).checked = true;
    this.form.draw(work);
    this.editor.draw(work);
    this.#view.heat.value = work.heat || "black";
    this.#view.cap.value = work.cap;
    this.#view.payout.value = work.payout;
    fill(part("sheet-saved"));
    const solve = () =>
      this.results.ask(questionOf(work), work.mode === "pair" ? pairLayout(work, this.setup) : null);
    if (this.#cause === "typing") this.#timer = setTimeout(solve, TYPING_PAUSE_MS);
    else solve();
  }

  async #saveSheet() {
    clearError(this);
    fill(part("sheet-saved"), "Saving…");
    try {
      download("sheet.html", await askForFile("/_page/chase/sheet.html", questionOf(this.#state.value)));
      fill(part("sheet-saved"), "Saved as sheet.html");
    } catch (error) {
      fill(part("sheet-saved"));
      showError(error instanceof Error ? error : String(error), this);
    }
  }
}

/** A very long game file is kept in storage alone. @param {Work} work */
const addressFields = (work) =>
  work.mode === "file" && work.game.length > LONGEST_IN_ADDRESS ? {} : questionOf(work);
