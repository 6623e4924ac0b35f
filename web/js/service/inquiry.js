// Asks the service until it answers. One request runs at a time and only the
// latest question counts, since a drag makes many puzzles.

/** @import { Outage, Reply, Result } from "./api.js" */
/**
 * @template T
 * @typedef {object} Question
 * @property {(signal: AbortSignal) => Result<T>} send
 * @property {(outage?: Outage) => void} waiting the reply is late, or an attempt has failed
 * @property {(reply: Reply<T>) => void} done
 */

/** A reply within this time needs no word of waiting, which would only flicker. */
const LATE_MS = 300;
/** A new question does not wait for a request that is older than this. */
const STALLED_MS = 1000;
/** By the number of failures so far. The last value repeats. */
const TIMEOUTS_MS = [4000, 8000, 15_000];
const PAUSES_MS = [500, 1000, 2000, 4000];
const MAX_RETRY_AFTER_MS = 30_000;

/** @template T */
export class Inquiry {
  /** @type {Question<T> | undefined} */
  #question;
  /** @type {number | undefined} */
  #lateTimer;
  #running = false;
  /** Cuts short the current pause or stalled request. */
  #interrupt = () => {};

  /** @param {Question<T>} question */
  ask(question) {
    this.#question = question;
    this.#lateTimer ??= setTimeout(() => {
      this.#lateTimer = undefined;
      this.#question?.waiting();
    }, LATE_MS);
    if (this.#running) this.#interrupt();
    else this.#run();
  }

  cancel() {
    this.#question = undefined;
    this.#stopLateTimer();
  }

  async #run() {
    this.#running = true;
    try {
      for (let failures = 0; this.#question;) {
        const question = this.#question;
        const result = await this.#send(question, pick(TIMEOUTS_MS, failures));
        if (question !== this.#question) continue;
        if ("outage" in result) {
          this.#stopLateTimer();
          question.waiting(result.outage);
          const asked = Math.min(1000 * (result.outage.retryAfter ?? 0), MAX_RETRY_AFTER_MS);
          await this.#pause(Math.max(asked, pick(PAUSES_MS, failures++)));
        } else {
          this.cancel();
          question.done(result);
        }
      }
    } finally {
      this.#running = false;
    }
  }

  /**
   * @param {Question<T>} question
   * @param {number} timeout
   */
  async #send(question, timeout) {
    const request = new AbortController();
    const sentAt = performance.now();
    const timer = setTimeout(() => request.abort(), timeout);
    this.#interrupt = () => {
      if (performance.now() - sentAt > STALLED_MS) request.abort();
    };
    const result = await question.send(request.signal);
    clearTimeout(timer);
    return result;
  }

  /** @param {number} milliseconds */
  #pause(milliseconds) {
    return new Promise((resolve) => {
      setTimeout(resolve, milliseconds);
      this.#interrupt = () => resolve(undefined);
    });
  }

  #stopLateTimer() {
    clearTimeout(this.#lateTimer);
    this.#lateTimer = undefined;
  }
}

/**
 * @param {number[]} values
 * @param {number} index
 */
function pick(values, index) {
  return values[Math.min(index, values.length - 1)];
}
