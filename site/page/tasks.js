// Keeps the two workers that run tasks, for the runners in _browser/tasks.py. One is the solver's.
// The other runs students' code, apart from everything else.

import { worker as game, on, send } from "./bridge.js";

const IDLE_MS = 5000; // After this long with no input or news, the solver's worker starts unasked.
const GIVE_WAY_MS = 500; // How long a task may keep a newer one waiting.
const STOP_MS = 3000; // How long a cancelled task has to stop, before its worker is ended.
const SILENCE_MS = 10000; // How long a student's code may go without a word.
const ENDINGS = ["task-done", "task-stopped", "task-worker-lost"];

export function runTasks() {
  const solver = new TaskWorker("task");
  let idleTimer = 0;
  const startWhenIdle = () => {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(() => solver.start(), IDLE_MS);
  };
  on("task-runner-ready", () => {
    for (const kind of ["keydown", "pointerdown"]) addEventListener(kind, startWhenIdle, true);
    game.addEventListener("message", startWhenIdle);
    startWhenIdle();
  });
  new TaskWorker("apart", SILENCE_MS);
}

/** A worker that lasts from task to task, and is replaced when it has had to be ended. */
class TaskWorker {
  /** @type {Worker | undefined} */
  #worker;
  /** Whether it has loaded. Only then does time count, so it is never ended for being slow to load. */
  #hasBegun = false;
  /**
   * The task in the worker. It may run while the address `permit` has not been revoked.
   * @type {{ permit: string, isCancelled?: boolean, mustGiveWay?: boolean } | undefined}
   */
  #task;
  #stopTimer = 0;
  #silenceTimer = 0;
  #name;
  #patience;

  /**
   * @param {string} name The first word of its messages to and from the game.
   * @param {number} patience For how many milliseconds a task may be silent. 0 is for ever.
   */
  constructor(name, patience = 0) {
    this.#name = name;
    this.#patience = patience;
    on(`${name}-run`, (order) => {
      this.#task = { permit: URL.createObjectURL(new Blob()) };
      this.start().postMessage({ order, permit: this.#task.permit });
      this.#setSilenceTimer();
    });
    on(`${name}-give-way`, () => {
      if (!this.#task || this.#task.mustGiveWay || this.#task.isCancelled) return;
      this.#task.mustGiveWay = true;
      this.#setStopTimer();
    });
    on(`${name}-cancel`, () => {
      if (!this.#task) return;
      this.#task.isCancelled = true;
      URL.revokeObjectURL(this.#task.permit);
      this.#setStopTimer();
    });
    on(`${name}-start-worker`, () => this.start());
    on(`${name}-end-worker`, () => this.#end());
  }

  start() {
    if (this.#worker) return this.#worker;
    const script = new URL("../worker/tasks.js", import.meta.url);
    this.#worker = new Worker(script, { type: "module", name: this.#name });
    this.#worker.onerror = () => this.#lose(this.#hasBegun ? "fault" : "start");
    this.#worker.onmessage = ({ data: [kind, ...data] }) => this.#receive(kind, data);
    return this.#worker;
  }

  #end() {
    if (!this.#worker) return;
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    [this.#worker, this.#hasBegun] = [undefined, false];
  }

  /** @param {string} cause */
  #lose(cause) {
    this.#receive("task-worker-lost", [cause]);
  }

  #setStopTimer() {
    clearTimeout(this.#stopTimer);
    if (!this.#task || !this.#hasBegun) return;
    const { permit, isCancelled, mustGiveWay } = this.#task;
    const revoke = () => URL.revokeObjectURL(permit);
    if (isCancelled) this.#stopTimer = setTimeout(() => this.#lose("ended"), STOP_MS);
    else if (mustGiveWay) this.#stopTimer = setTimeout(revoke, GIVE_WAY_MS);
  }

  #setSilenceTimer() {
    clearTimeout(this.#silenceTimer);
    if (!this.#task || !this.#hasBegun || !this.#patience) return;
    this.#silenceTimer = setTimeout(() => this.#lose("silence"), this.#patience);
  }

  /**
   * Passes on only the messages of a task, since a student's code could send any other.
   * @type {(kind: string, data: unknown[]) => void}
   */
  #receive(kind, data) {
    if (kind === "task-worker-lost") this.#end();
    if (!this.#task) return;
    const isOver = ENDINGS.includes(kind);
    if (isOver) {
      URL.revokeObjectURL(this.#task.permit);
      this.#task = undefined;
    }
    if (kind === "task-began") this.#hasBegun = true;
    if (kind === "task-began" || isOver) this.#setStopTimer();
    this.#setSilenceTimer();
    if (!isOver && kind !== "task-progress") return;
    const text = kind === "task-stopped" ? [] : [String(data[0])];
    send(kind.replace("task", this.#name), ...text);
  }
}
