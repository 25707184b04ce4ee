// The worker that runs the game. It passes the page's messages to Python, and keeps its clock.

import { draw, loadFonts, measure, useScreen } from "./canvas.js";
import { DownloadError, loadPython } from "./python.js";
import { FolderStorage } from "./storage.js";

/**
 * @typedef {object} Session `gridcade._browser.loop` has it.
 * @property {(message: string) => void} receive
 * @property {() => number | undefined} update
 * @property {() => void} rescue
 */

// A hidden tab gets no frames, so after a message the game waits no longer than this for one.
const FRAME_PATIENCE_MS = 200;

/** @type {Session | undefined} */
let session;
/** @type {string[]} Messages that came before Python was ready. */
const early = [];
let hasCrashed = false;
let timer = 0;
let frame = 0;

self.onmessage = ({ data }) => {
  if (typeof data !== "string") start(data.canvas, data.site).catch(fail);
  else deliver(data);
};

/** @param {string} message */
function deliver(message) {
  if (session) receive(message);
  else if (!hasCrashed) early.push(message);
}

/** @type {(canvas: OffscreenCanvas, site: string) => Promise<void>} */
async function start(canvas, site) {
  const storage = new FolderStorage(site, (...message) => deliver(JSON.stringify(message)));
  useScreen(canvas, () => session && receive(JSON.stringify(["repaint"])));
  const [python] = await Promise.all([loadPython({ progress }), loadFonts()]);
  await storage.load(python.FS);
  const post = (/** @type {string} */ message) => postMessage(message);
  session = python.pyimport("gridcade._site").start({ draw, measure, post });
  early.splice(0).forEach(receive);
  update();
  postMessage(JSON.stringify(["started"]));
}

/** @param {number} share */
function progress(share) {
  postMessage(JSON.stringify(["loading", share]));
}

/** @param {Error} error */
function fail(error) {
  report(error instanceof DownloadError ? "download" : "start", error);
}

/** @type {(cause: string, error: Error) => void} */
function report(cause, error) {
  console.error(error);
  const lastLine = String(error.message).trim().split("\n").pop();
  postMessage(JSON.stringify(["failed", cause, lastLine]));
}

/** @param {string} message */
function receive(message) {
  guarded((session) => session.receive(message));
  if (frame && timer) return;
  clearTimeout(timer);
  timer = setTimeout(update, FRAME_PATIENCE_MS);
  frame ||= requestAnimationFrame(update);
}

function update() {
  clearTimeout(timer);
  cancelAnimationFrame(frame);
  const seconds = guarded((session) => session.update());
  frame = seconds === 0 ? requestAnimationFrame(update) : 0;
  timer = seconds ? setTimeout(update, seconds * 1000) : 0;
}

/**
 * Calls into Python. An exception ends the game: it is saved, and the page offers to reload.
 * @template T
 * @param {(session: Session) => T} call
 */
function guarded(call) {
  const running = session;
  try {
    return running && call(running);
  } catch (error) {
    [session, hasCrashed] = [undefined, true];
    try {
      running?.rescue();
    } catch {} // What was saved before is still there, and the first error is the one to show.
    report("crash", /** @type {Error} */ (error));
  }
}
