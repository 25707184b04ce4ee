// The worker that runs slow tasks, such as the solver, so that the game never waits for them.
// A second one, named "apart", runs students' code.

import { loadPython } from "./python.js";
import { seal } from "./seal.js";

const FIRST_LOOK_MS = 100; // Most tasks are over by then, and a look costs more than they do.
const { postMessage, XMLHttpRequest } = self; // `seal` takes the globals away.
/** @type {(...message: string[]) => void} */
const post = (...message) => postMessage.call(self, message);

/**
 * A busy worker gets no messages, and a static host allows no shared memory. So the page asks a
 * task to stop by revoking the address of a blob, which a worker can try without pausing Python.
 * @param {string} address
 */
function isRevoked(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

// Where a browser refuses every such request, tasks are stopped only by ending the worker.
const canBeAsked = !isRevoked(URL.createObjectURL(new Blob()));

async function startForStudents() {
  const python = await loadPython();
  const run = python.pyimport("gridcade._browser.task_worker").prepare_for_students();
  seal();
  return run;
}

async function startForSolver() {
  const python = await loadPython({ also: ["kernels"] });
  python.pyimport("gridcade.sokoban._solver.attempt"); // Now, since the worker may have time.
  return python.pyimport("gridcade._browser.task_worker").run;
}

const started = (self.name === "apart" ? startForStudents() : startForSolver()).catch((error) => {
  console.error(error);
  post("task-worker-lost", "start");
});

self.onmessage = async ({ data: { order, permit } }) => {
  const firstLook = performance.now() + FIRST_LOOK_MS;
  const run = await started;
  try {
    run?.(order, post, () => canBeAsked && performance.now() > firstLook && isRevoked(permit));
  } catch (error) {
    console.error(error);
    post("task-worker-lost", /memory/i.test(String(error)) ? "memory" : "fault");
  }
};
