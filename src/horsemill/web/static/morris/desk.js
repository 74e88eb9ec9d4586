/** What the screens share: the board, the list of moves, the rules, and the way from one screen to another. */

import { Channel } from "../api.js";
import { button, fill, find, part } from "../dom.js";
import { clearError } from "../notice.js";
import { recall, store } from "../storage.js";
import { Board } from "./board/board.js";
import { Table } from "./board/table.js";
import { Game } from "./game/game.js";
import { Notation } from "./game/notation.js";
import { Records } from "./game/records.js";
import { RulesDialog } from "./game/rules-dialog.js";
import { Recent } from "./recent.js";
import { Study } from "./screens/study.js";
import { SCREENS } from "./screens.js";

/** @import {Screen} from "./screen.js" */
/** @import {Header, Setup, View} from "./types.js" */

export class Desk {
  /** For questions whose answer changes the work. Leaving the screen gives them up. */
  edits = new Channel();
  /** @type {Map<string, Screen<any>>} */
  screens = new Map();
  /** The position on the board, once the server has described it. @type {View | null} */
  view = null;
  /** Whether a screen is on show. */
  isOpen = false;
  /** @type {Recent<View>} */
  #views = new Recent();
  #viewing = new Channel();

  /** @param {Setup} setup @param {() => void} onDraw */
  constructor(setup, onDraw) {
    this.setup = setup;
    this.onDraw = onDraw;
    /** The rules that the user chose last, which a record's own never change. @type {Header} */
    this.chosen = recall("morris.rules") ?? setup.usual;
    /** @type {Board} */
    this.board = new Board(find("morris-board", SVGSVGElement), () => this.screen.hands);
    /** @type {Table} */
    this.table = new Table(this.board, (move) => this.play(move));
    /** @type {Study} */
    this.study = new Study(this);
    /** @type {Screen<any>} */
    this.screen = this.study;
    this.#add(this.study, "Analyse");
    for (const { Kind, label } of SCREENS) this.#add(new Kind(this), label);
    this.notation = new Notation(this);
    this.records = new Records(this);
    this.rules = new RulesDialog(this);
  }

  /** @param {Screen<any>} screen @param {string} [label] */
  #add(screen, label) {
    const { name } = screen;
    this.screens.set(name, screen);
    if (label) part("tabs").append(button(() => this.show(name), { id: `tab-${name}` }, label));
  }

  /** @param {Header} header with the empty board as its start */
  choose(header) {
    this.chosen = header;
    store("morris.rules", header);
  }

  /** @param {Header} header */
  isChosen(header) {
    return JSON.stringify(header) === JSON.stringify(this.chosen);
  }

  /** @param {string} name */
  show(name) {
    if (this.isOpen && name === this.screen.name) return;
    if (this.isOpen) clearError();
    this.close();
    const screen = this.screens.get(name) ?? this.study;
    this.screen = screen;
    store("morris.tab", screen.name);
    for (const other of this.screens.values()) other.panel.hidden = other !== screen;
    for (const tab of part("tabs").children) tab.ariaPressed = String(tab.id === `tab-${screen.tab}`);
    part("morris").dataset.screen = screen.name;
    part("morris").classList.toggle("wide", screen.wide);
    screen.state.show();
    scrollTo({ top: 0 });
    screen.enter(this.view);
    this.isOpen = true;
    this.draw();
  }

  close() {
    this.isOpen = false;
    this.edits.cancel();
    this.#viewing.cancel();
    this.screen.leave();
  }

  /** Opens a copy of a game in Analyse, and leaves the game itself as it is. @param {Game} game */
  analyse(game) {
    this.study.add([game.with({ id: crypto.randomUUID() })]);
    this.show(this.study.name);
  }

  /** Opens a game on another screen, as a bookmark would. @param {string} name @param {Game} game */
  handOver(name, game, fields = new URLSearchParams()) {
    this.show(name);
    this.screen.adopt(game, fields);
  }

  /** The records of the games that are open in Analyse, and have moves. */
  games() {
    return this.study.state.value.games.map(({ record }) => record).filter(({ turns }) => turns.length);
  }

  /** How many of those games each name played, the most first. */
  players() {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const name of this.games().flatMap(({ tags }) => [tags?.White, tags?.Black])) {
      if (name && name !== "?") counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    return new Map([...counts].sort((one, other) => other[1] - one[1]));
  }

  /** An empty board under the chosen rules. */
  newGame() {
    return Game.from(this.chosen);
  }

  /** Hands the screen a move, in any spelling that the server reads. @param {string} text */
  async play(text) {
    const { screen } = this;
    const line = screen.game?.line();
    if (!line) return false;
    clearError();
    if (this.view?.legal.some(({ move }) => move === text)) return screen.play(text);
    /** @type {View | null} */
    const after = await this.edits.ask("/_page/morris/view", { ...line, moves: [...line.moves, text] });
    const stillThere = JSON.stringify(screen.game?.line()) === JSON.stringify(line);
    return after?.last && stillThere ? screen.play(after.last.move) : false;
  }

  draw() {
    if (!this.isOpen) return;
    const { screen } = this;
    const { game } = screen;
    const view = (game && this.#views.get(game.line())) ?? null;
    this.#viewing.cancel();
    this.showView(view);
    part("board-frame").ariaBusy = String(Boolean(game && !view));
    fill(part("white-name"), game?.tags.White || "White");
    fill(part("black-name"), game?.tags.Black || "Black");
    for (const panel of [this.notation, this.records, this.rules]) panel.draw();
    this.onDraw();
    if (!view) this.table.freeze();
    if (game && !view) this.#fetchView(game);
    screen.draw();
    if (game && view && screen.game === game) screen.drawPosition(game, view);
  }

  /** For a screen that has no game yet. */
  async showEmptyBoard() {
    const view = await this.#viewing.ask("/_page/morris/view", this.chosen);
    if (view) this.table.show(view, { movable: false });
  }

  /** @param {View | null} view */
  showView(view) {
    this.view = view;
    if (!view && this.screen.game) return;
    find("position", HTMLInputElement).value = view?.position ?? "";
    find("fen", HTMLInputElement).value = view?.fen ?? "";
  }

  /** @param {Game} game */
  async #fetchView(game) {
    const view = await this.#viewing.ask("/_page/morris/view", game.line());
    if (!view) return;
    this.#views.set(game.line(), view);
    this.draw();
  }
}
