/** Choosing the rules and the draw rules. Nothing changes until one of the dialog's buttons says what should. */

import { Channel } from "../../api.js";
import { addOptions, capital, fill, find, html, onClick, part } from "../../dom.js";
import { sentence } from "../../notice.js";

/** @import {Refusal} from "../../api.js" */
/** @import {Desk} from "../desk.js" */
/** @import {GameRecord, Header, RuleSet, Settings} from "../types.js" */

const DRAW_OPTIONS = /** @type {const} */ (["repetitions", "quiet_plies"]);
const DRAW_RULES = /** @type {const} */ ([...DRAW_OPTIONS, "ending_quiet_plies"]);

export class RulesDialog {
  #dialog = find("rules-dialog", HTMLDialogElement);
  #form = find("rules-form", HTMLFormElement);
  #base = find("rules-base", HTMLSelectElement);
  #checks = new Channel((refusal) => this.#refuse(refusal));
  #refits = new Channel(({ message }) => this.#say(`This game cannot be kept under them: ${message}.`));
  /** The switches that the form has no field for. @type {Record<string, string>} */
  #switches = {};
  /** @type {Header | null} */
  #header = null;
  /** The screen's game under the rules in the form, if it is legal there. @type {GameRecord | null} */
  #refitted = null;

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    addOptions(this.#base, Object.keys(desk.setup.rule_sets));
    onClick("rules", () => this.#open());
    onClick("rules-cancel", () => this.#dialog.close());
    onClick("rules-begin", () => this.#finish((header) => desk.screen.begin(header)));
    onClick("rules-apply", () => this.#finish(() => this.#refitted && desk.screen.refit?.(this.#refitted)));
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("input", ({ target }) => {
      if (target === this.#base) this.#showSwitches(desk.setup.rule_sets[this.#base.value]);
      this.#check();
    });
  }

  get isOpen() {
    return this.#dialog.open;
  }

  draw() {
    const { rules, draws } = this.desk.screen.settings;
    const usual = DRAW_RULES.every((name) => draws[name] === this.desk.setup.usual.draws[name]);
    const words = [capital(rules.replaceAll(",", ", ")), !usual && "own draw rules"]
      .filter(Boolean)
      .join(" · ");
    fill(part("rules"), html("span", {}, "Rules: "), words).title = words;
  }

  async #open() {
    const { screen, edits } = this.desk;
    const { rules, draws } = screen.settings;
    /** @type {RuleSet | null} */
    const ruleSet = await edits.ask("/_page/morris/rules", { rules });
    if (!ruleSet) return;
    this.#base.value = ruleSet.base;
    this.#showSwitches(ruleSet.switches);
    for (const name of DRAW_RULES) this.#field(name).value = String(draws[name] || "");
    fill(part("rules-begin"), screen.beginning);
    part("rules-apply").hidden = !screen.refit || !screen.game;
    this.#dialog.showModal();
    this.#check();
  }

  /** @param {Record<string, string>} switches */
  #showSwitches(switches) {
    this.#switches = switches;
    for (const field of this.#switchFields()) {
      if (field.type === "checkbox") field.checked = switches[field.name] === field.value;
      else field.value = switches[field.name];
    }
  }

  #switchFields() {
    return [...part("rules-switches").querySelectorAll("input")];
  }

  /** @returns {{rules: string, draws: object}} */
  #asTyped() {
    const switches = { ...this.#switches };
    for (const { name, type, checked, value, dataset } of this.#switchFields()) {
      switches[name] = type === "checkbox" && !checked ? (dataset.off ?? "no") : value;
    }
    const draws = DRAW_RULES.map((name) => [name, this.#field(name).value.trim() || "off"]);
    return {
      rules: [this.#base.value, ...Object.entries(switches).map((pair) => pair.join("="))].join(","),
      draws: Object.fromEntries(draws),
    };
  }

  async #check() {
    const { screen } = this.desk;
    this.#refits.cancel();
    this.#offer(null, null);
    for (const name of DRAW_RULES) this.#field(name).ariaInvalid = null;
    /** @type {RuleSet | null} */
    const ruleSet = await this.#checks.ask("/_page/morris/rules", this.#asTyped());
    if (!ruleSet) return;
    const { header } = ruleSet;
    this.#offer(header, null);
    this.#say(`On the command line: ${optionsOf(header, this.desk.setup.usual)}`);
    if (!screen.refit || !screen.game) return;
    /** @type {Settings} */
    const under = { rules: header.rules, draws: header.draws };
    const record = await this.#refits.ask("/_page/morris/refit", { ...screen.game.kept.record, under });
    if (record) this.#offer(header, record);
  }

  /** @param {Header | null} header @param {GameRecord | null} refitted */
  #offer(header, refitted) {
    this.#header = header;
    this.#refitted = refitted;
    find("rules-begin", HTMLButtonElement).disabled = !header;
    find("rules-apply", HTMLButtonElement).disabled = !refitted;
  }

  /** @param {Refusal} refusal */
  #refuse({ message, place, cause }) {
    const name = DRAW_RULES.find((rule) => rule === place);
    const field = name && this.#field(name);
    if (field) field.ariaInvalid = "true";
    this.#say(field ? `${field.labels?.[0].textContent}: ${cause}` : sentence(message), "wrong");
  }

  /** @param {string} text */
  #say(text, kind = "") {
    fill(part("rules-status"), text).className = `status ${kind}`;
  }

  /** @param {(header: Header) => unknown} act */
  #finish(act) {
    if (!this.#header) return;
    this.#dialog.close();
    part("rules").blur();
    this.desk.choose(this.#header);
    act(this.#header);
    this.desk.draw();
    scrollTo({ top: 0 });
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }
}

/** @param {Header} header @param {Header} usual */
function optionsOf({ rules, draws }, usual) {
  const changed = DRAW_OPTIONS.filter((name) => draws[name] !== usual.draws[name]);
  const options = changed.map((name) => `--${name.replace("_", "-")} ${draws[name] || "off"}`);
  return [`--rules ${rules}`, ...options].join(" ");
}
