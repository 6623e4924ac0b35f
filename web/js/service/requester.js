// Sends a request, and retries it until the service replies. One request runs at a
// time, and a new task replaces the one before, since a drag makes many puzzles.

/** @import { Outage, Reply, Result } from "./api.js" */
/**
 * @template T
 * @typedef {object} Task
 * @property {(signal: AbortSignal) => Result<T>} send
 * @property {(outage?: Outage) => void} onWait called when the reply is late or an attempt fails
 * @property {(reply: Reply<T>) => void} onReply
 */

/** How long a reply may take before `onWait` is called. A message shown sooner would flicker. */
const LATE_MS = 300;
/** The age at which a running request is aborted to make way for a new task. */
const STALLED_MS = 1000;
/** The timeout of each attempt, and the pause after it. The last value repeats. */
const TIMEOUTS_MS = [4000, 8000, 15_000];
const PAUSES_MS = [500, 1000, 2000, 4000];
const MAX_RETRY_AFTER_MS = 30_000;

/** @template T */
export class Requester {
  /** @type {Task<T> | undefined} */
  #task;
  /** @type {number | undefined} */
  #lateTimer;
  #running = false;
  /** Cuts short the current pause or stalled request. */
  #interrupt = () => {};

  /** @param {Task<T>} task */
  submit(task) {
    this.#task = task;
    this.#lateTimer ??= setTimeout(() => {
      this.#lateTimer = undefined;
      this.#task?.onWait();
    }, LATE_MS);
    if (this.#running) this.#interrupt();
    else this.#run();
  }

  cancel() {
    this.#task = undefined;
    this.#stopLateTimer();
  }

  async #run() {
    this.#running = true;
    try {
      for (let failures = 0; this.#task;) {
        const task = this.#task;
        const result = await this.#send(task, atOrLast(TIMEOUTS_MS, failures));
        if (task !== this.#task) continue;
        if ("outage" in result) {
          this.#stopLateTimer();
          task.onWait(result.outage);
          const retryAfter = Math.min(1000 * (result.outage.retryAfter ?? 0), MAX_RETRY_AFTER_MS);
          await this.#pause(Math.max(retryAfter, atOrLast(PAUSES_MS, failures++)));
        } else {
          this.cancel();
          task.onReply(result);
        }
      }
    } finally {
      this.#running = false;
    }
  }

  /**
   * @param {Task<T>} task
   * @param {number} timeout
   */
  async #send(task, timeout) {
    const request = new AbortController();
    const sentAt = performance.now();
    const timer = setTimeout(() => request.abort(), timeout);
    this.#interrupt = () => {
      if (performance.now() - sentAt > STALLED_MS) request.abort();
    };
    const result = await task.send(request.signal);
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
function atOrLast(values, index) {
  return values[Math.min(index, values.length - 1)];
}
