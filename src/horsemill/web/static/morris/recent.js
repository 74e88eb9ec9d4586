/** The server's latest answers, by their question, so that stepping back through a game need not ask again. */

const MOST = 400;

/** @template T */
export class Recent {
  /** @type {Map<string, T>} */
  #answers = new Map();

  /** @param {object} question */
  get(question) {
    return this.#answers.get(JSON.stringify(question));
  }

  /** @param {object} question @param {T} answer */
  set(question, answer) {
    this.#answers.set(JSON.stringify(question), answer);
    const [oldest] = this.#answers.keys();
    if (this.#answers.size > MOST) this.#answers.delete(oldest);
  }
}
