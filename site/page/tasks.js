// Keeps the worker that runs slow tasks, for the runner in _browser/tasks.py.

import { worker as game, on, send } from "./bridge.js";

const IDLE_MS = 5000; // After this long with no input or news, the worker starts unasked.
const GIVE_WAY_MS = 500; // How long a task may keep a newer one waiting.
const STOP_MS = 3000; // How long a cancelled task has to stop, before its worker is ended.

/** @type {Worker | undefined} */
let worker;
/**
 * The task in the worker. It may run while the address `permit` has not been revoked.
 * @type {{ permit: string, hasBegun?: boolean, isCancelled?: boolean, mustGiveWay?: boolean } | undefined}
 */
let task;
let taskTimer = 0;
let idleTimer = 0;

export function runTasks() {
  on("task-run", (order) => {
    task = { permit: URL.createObjectURL(new Blob()) };
    startWorker().postMessage({ order, permit: task.permit });
  });
  on("task-give-way", () => {
    if (!task || task.mustGiveWay || task.isCancelled) return;
    task.mustGiveWay = true;
    setTaskTimer();
  });
  on("task-cancel", () => {
    if (!task) return;
    task.isCancelled = true;
    URL.revokeObjectURL(task.permit);
    setTaskTimer();
  });
  on("task-end-worker", endWorker);
  on("task-runner-ready", () => {
    for (const kind of ["keydown", "pointerdown"]) addEventListener(kind, startWhenIdle, true);
    game.addEventListener("message", startWhenIdle);
    startWhenIdle();
  });
}

function startWhenIdle() {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(startWorker, IDLE_MS);
}

function startWorker() {
  if (worker) return worker;
  worker = new Worker(new URL("../worker/tasks.js", import.meta.url), { type: "module" });
  worker.onerror = () => receive("task-worker-lost", task?.hasBegun ? "fault" : "start");
  worker.onmessage = ({ data: [kind, ...data] }) => receive(kind, ...data);
  return worker;
}

function endWorker() {
  if (!worker) return;
  worker.onmessage = worker.onerror = null;
  worker.terminate();
  worker = undefined;
}

/** A task's time counts from when it begins, so a worker is never ended for being slow to load. */
function setTaskTimer() {
  clearTimeout(taskTimer);
  if (!task?.hasBegun) return;
  const { permit, isCancelled, mustGiveWay } = task;
  if (isCancelled) taskTimer = setTimeout(() => receive("task-worker-lost", "ended"), STOP_MS);
  else if (mustGiveWay) taskTimer = setTimeout(() => URL.revokeObjectURL(permit), GIVE_WAY_MS);
}

/**
 * @param {string} kind
 * @param {string[]} data
 */
function receive(kind, ...data) {
  if (kind === "task-worker-lost") endWorker();
  if (!task) return;
  if (kind === "task-began") {
    task.hasBegun = true;
    setTaskTimer();
    return;
  }
  if (kind !== "task-progress") {
    clearTimeout(taskTimer);
    URL.revokeObjectURL(task.permit);
    task = undefined;
  }
  send(kind, ...data);
}
