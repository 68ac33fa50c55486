// The page's side of the worker: one request at a time, each of which can be cancelled.

/** @import { Answers, Details, Failure, Message, Progress, Request } from "./protocol.js" */

/** The engine stops itself at the time limit. It is ended if it has not answered so many seconds later. */
const GRACE = 15;

export class Cancelled extends Error {}

export class Refused extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.message);
    this.failure = failure;
  }
}

export class Prover {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{ request: Request, resolve: (value: any) => void, reject: (error: Error) => void }[]} */
  #queue = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #deadline;
  #hooks;

  /** @param {{ seconds: () => number, onBusy: (isBusy: boolean) => void, onProgress: (progress: Progress) => void }} hooks */
  constructor(hooks) {
    this.#hooks = hooks;
  }

  /**
   * Rejects with `Refused` or `Cancelled`.
   * @template {keyof Answers} Task
   * @param {Task} task
   * @param {Details} details
   * @returns {Promise<Answers[Task]>}
   */
  ask(task, details = {}) {
    return new Promise((resolve, reject) => {
      this.#queue.push({ request: { task, seconds: this.#hooks.seconds(), ...details }, resolve, reject });
      if (this.#queue.length === 1) this.#sendNext();
    });
  }

  get isBusy() {
    return this.#queue.length > 0;
  }

  /** Drops every request. */
  cancel() {
    if (!this.isBusy) return;
    this.#endWorker();
    for (const { reject } of this.#queue.splice(0)) reject(new Cancelled());
    this.#sendNext();
  }

  #sendNext() {
    clearTimeout(this.#deadline);
    this.#hooks.onBusy(this.isBusy);
    if (!this.isBusy) return;
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage(this.#queue[0].request);
  }

  #startWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    /** @param {Message} message */
    const receive = (message) => worker === this.#worker && this.#receive(message);
    const hint = "check the connection and try again, in a browser from 2023 or later";
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = () =>
      receive({ failure: { message: "the prover could not be started", hint }, isFatal: true });
    return worker;
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** @param {Message} message */
  #receive(message) {
    if ("progress" in message) return this.#hooks.onProgress(message.progress);
    if ("started" in message) {
      const { seconds } = this.#queue[0].request;
      const failure = { message: `the time limit of ${seconds} seconds was reached` };
      this.#deadline = setTimeout(() => this.#receive({ failure, isFatal: true }), 1000 * (seconds + GRACE));
      return;
    }
    const waiting = this.#queue.shift();
    if ("failure" in message) {
      if (message.isFatal) this.#endWorker();
      waiting?.reject(new Refused(message.failure));
    } else {
      waiting?.resolve(message.value);
    }
    this.#sendNext();
  }
}
