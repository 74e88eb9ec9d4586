/** Asking the server. */

import { showError } from "./notice.js";

const PROGRESS_EVERY_MS = 400;

/** @typedef {(stage: string, fraction: number) => void} OnProgress */

/**
 * A GET, or a POST if there is a body. A refusal is thrown as an Error with the server's reason.
 * @param {string} path @param {Blob | object} [body] @param {RequestInit} [options]
 */
async function send(path, body, options) {
  const post = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(path, { ...post, ...options }).catch(() => {
    throw new Error("The server does not answer. Is `horsemill serve` still running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** @param {string} path @param {object} [body] @returns {Promise<any>} */
export const ask = async (path, body) => (await send(path, body)).json();

/** @param {string} path @param {object} body */
export const askForFile = async (path, body) => (await send(path, body)).blob();

/** A line of questions in which only the newest counts: asking again gives up the one before. */
export class Channel {
  #controller = new AbortController();

  /** @param {(reason: string) => void} onError */
  constructor(onError = showError) {
    this.onError = onError;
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
    const controller = new AbortController();
    this.#controller = controller;
    const { signal } = controller;
    const ticket = crypto.randomUUID();
    if (onProgress) watch(ticket, signal, onProgress);
    try {
      const answer = await (await send(path, body, { signal, headers: { "X-Ticket": ticket } })).json();
      return signal.aborted ? null : answer;
    } catch (error) {
      if (!signal.aborted) this.onError(error instanceof Error ? error.message : String(error));
      return null;
    } finally {
      controller.abort();
    }
  }
}

/** @param {string} ticket @param {AbortSignal} signal @param {OnProgress} onProgress */
function watch(ticket, signal, onProgress) {
  const timer = setInterval(async () => {
    const report = await ask(`/_page/progress?ticket=${ticket}`).catch(() => null);
    if (report && !signal.aborted) onProgress(report.stage, report.fraction);
  }, PROGRESS_EVERY_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
