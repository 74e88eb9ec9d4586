/** Asking the server. A question that cannot reach it waits, and is asked again until the server is back. */

import { part } from "./dom.js";
import { clearError, showError } from "./notice.js";

const PROGRESS_EVERY_MS = 400;
const RETRY_MS = 700;
// The server is stopping, or a tunnel to it is broken.
const AWAY = [502, 503, 504];

/** @typedef {(stage: string, fraction: number) => void} OnProgress */

/** The server's no. `place` is the field or line at fault, if there is one, and `message` is `place: cause`. */
export class Refusal extends Error {
  /** @param {{error: string, place?: string | null, cause?: string}} body */
  constructor({ error, place = null, cause = error }) {
    super(error);
    this.place = place;
    this.cause = cause;
  }
}

/** The questions that wait for the server to come back. */
const waiting = new Set();

/** @param {string} path @param {RequestInit} options the whole answer, or null if the server is away */
async function attempt(path, options) {
  try {
    const response = await fetch(path, options);
    return AWAY.includes(response.status) ? null : { ok: response.ok, content: await response.blob() };
  } catch {
    return null;
  }
}

/**
 * A GET, or a POST if there is a body. No route changes anything on the server, so any may be asked twice.
 * @param {string} path @param {Blob | object} [body] @param {RequestInit} [options]
 */
async function send(path, body, options) {
  const post = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const request = { ...post, ...options };
  try {
    for (;;) {
      const answer = await attempt(path, request);
      request.signal?.throwIfAborted();
      if (answer?.ok) return answer.content;
      if (answer) throw new Refusal(JSON.parse(await answer.content.text()));
      waiting.add(request);
      part("away").hidden = false;
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  } finally {
    waiting.delete(request);
    part("away").hidden = waiting.size === 0;
  }
}

/** @param {string} path @param {Blob | object} [body] @param {RequestInit} [options] @returns {Promise<any>} */
export const ask = async (path, body, options) => JSON.parse(await (await send(path, body, options)).text());

/** @param {string} path @param {object} body */
export const askForFile = (path, body) => send(path, body);

/**
 * A line of questions in which only the newest counts: asking again gives up the one before, which the server
 * then stops working on, and takes down the error that it left.
 */
export class Channel {
  #controller = new AbortController();
  /** @type {Refusal | null} */
  #refusal = null;

  /** @param {(refusal: Refusal) => void} [onRefusal] the page's notice, if not given */
  constructor(onRefusal = showError) {
    this.onRefusal = onRefusal;
  }

  cancel() {
    this.#controller.abort();
  }

  /**
   * The answer; or null if the question was refused, or given up for a newer one.
   * @param {string} path @param {Blob | object} [body] @param {OnProgress} [onProgress]
   * @returns {Promise<any>}
   */
  async ask(path, body, onProgress) {
    this.cancel();
    if (this.#refusal) clearError(this.#refusal);
    const controller = new AbortController();
    this.#controller = controller;
    const { signal } = controller;
    const ticket = crypto.randomUUID();
    if (onProgress) watch(ticket, signal, onProgress);
    try {
      const answer = await ask(path, body, { signal, headers: { "X-Ticket": ticket } });
      return signal.aborted ? null : answer;
    } catch (error) {
      if (signal.aborted) return null;
      this.#refusal = error instanceof Refusal ? error : new Refusal({ error: String(error) });
      this.onRefusal(this.#refusal);
      return null;
    } finally {
      controller.abort();
    }
  }
}

/** @param {string} ticket @param {AbortSignal} signal @param {OnProgress} onProgress */
function watch(ticket, signal, onProgress) {
  const timer = setInterval(async () => {
    if (waiting.size > 0) return;
    const answer = await attempt(`/_page/progress?ticket=${ticket}`, { signal });
    const report = answer?.ok && JSON.parse(await answer.content.text());
    if (report && !signal.aborted) onProgress(report.stage, report.fraction);
  }, PROGRESS_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
