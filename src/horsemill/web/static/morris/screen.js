/** What every tab of the Morris page is: one kept value, and a panel beside the board that is drawn from it. */

import { html, part } from "../dom.js";
import { State } from "../state.js";
import { gameFields } from "./game/bookmark.js";
import { Game } from "./game/game.js";

/** @import {Fields} from "../address.js" */
/** @import {Hands} from "./board/board.js" */
/** @import {Desk} from "./desk.js" */
/** @import {KeptGame} from "./game/game.js" */
/** @import {Ply} from "./game/tree.js" */
/** @import {GameRecord, Settings, View} from "./types.js" */

/**
 * If the value has a `game`, the desk shows that on the board and in the list of moves, and steps through it.
 * @template {{game?: KeptGame | null} & Record<string, unknown>} T
 */
export class Screen {
  /** Whether the panel takes the whole page, with no board beside it. */
  wide = false;
  /** The words on the button that calls `begin`. */
  beginning = "New game";

  /**
   * @param {Desk} desk
   * @param {string} name in the address and in storage, and the id of the panel, which is made if the page has none
   * @param {T} initial
   */
  constructor(desk, name, initial) {
    this.desk = desk;
    this.name = name;
    /** The screen whose tab is lit while this one is shown. */
    this.tab = name;
    this.state = new State(`morris.${name}`, initial, () => desk.draw());
    this.panel =
      document.getElementById(name) ??
      part("panels").appendChild(html("div", { id: name, class: "form", hidden: true }));
  }

  /** @returns {Game | null} */
  get game() {
    const { game } = this.state.value;
    return game ? Game.of(game) : null;
  }

  /** @param {Game} game @param {string} [act] what destroys work, if anything does, for Undo to name */
  keep(game, act) {
    this.change(/** @type {Partial<T>} */ ({ game: game.kept }), act);
  }

  /** @param {Partial<T>} changes @param {string | false} [act] */
  change(changes, act) {
    if (act) this.state.replace(changes, act);
    else this.state.set(changes);
  }

  /** @param {Ply | null | undefined} ply */
  goTo(ply) {
    if (ply && this.game) this.keep(this.game.at(ply));
  }

  /** The rules on show. @returns {Settings} */
  get settings() {
    return this.game?.header ?? this.desk.chosen;
  }

  /** What a finger or a pointer on the board works. @returns {Hands} */
  get hands() {
    return this.desk.table;
  }

  /** Before the screen is drawn, each time that it is shown. @param {View | null} _left the position that was on show */
  enter(_left) {}

  /** Gives up whatever the screen waits for. `draw` and `drawPosition` must ask for it again. */
  leave() {}

  /** After each change of the value. */
  draw() {}

  /** After `draw`, once the server has described the game's position. @param {Game} _game @param {View} view */
  drawPosition(_game, view) {
    this.desk.table.show(view, { movable: false });
  }

  /** A legal move, clicked or typed, in the game's position. Says whether it was taken. @param {string} _move */
  play(_move) {
    return false;
  }

  /** A key that the page has no use for. Says whether the screen had. @param {KeyboardEvent} _event */
  press(_event) {
    return false;
  }

  /** Starts afresh under rules that the user has just chosen. @param {Settings} _settings */
  begin(_settings) {}

  /** Takes its own game back under other rules. Null if it cannot. @type {((record: GameRecord) => void) | null} */
  refit = null;

  /** What a bookmark holds. @returns {Fields} */
  fields() {
    return this.game ? gameFields(this.game, this.desk.setup) : {};
  }

  /** Opens a bookmark, which must not destroy work without undo. @param {Game} _game @param {URLSearchParams} _fields */
  adopt(_game, _fields) {}

  /** Takes games that were pasted, dropped or read from a file. @param {Game[]} games */
  receive(games) {
    this.desk.study.add(games);
    this.desk.show(this.desk.study.name);
  }

  /** Whether there is no work here yet. */
  get isBlank() {
    return !this.game;
  }

  /** Which of several things the screen shows, for the back button to return to. */
  get place() {
    return "";
  }

  /** @param {string} _place */
  returnTo(_place) {}
}
