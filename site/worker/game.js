// The worker that runs the game. It passes the page's messages to Python, and keeps its clock.

import { draw, loadFonts, measure, useScreen } from "./canvas.js";
import { DownloadError, loadPython } from "./python.js";
import { FolderStorage } from "./storage.js";

/** @type {{ receive(message: string): void, update(): number | undefined } | undefined} */
let session;
/** @type {string[]} Messages that came before Python was ready. */
const early = [];
let timer = 0;
let frame = 0;

onmessage = ({ data }) => {
  if (typeof data !== "string") start(data.canvas, data.site).catch(fail);
  else deliver(data);
};

/** @param {string} message */
function deliver(message) {
  if (session) receive(message);
  else early.push(message);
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
  console.error(error);
  const cause =
    error instanceof DownloadError || error.name === "NetworkError" ? "download" : "start";
  const lastLine = String(error.message).trim().split("\n").pop();
  postMessage(JSON.stringify(["failed", cause, lastLine]));
}

/** @param {string} message */
function receive(message) {
  session?.receive(message);
  frame ||= requestAnimationFrame(update);
}

function update() {
  clearTimeout(timer);
  cancelAnimationFrame(frame);
  const seconds = session?.update();
  frame = seconds === 0 ? requestAnimationFrame(update) : 0;
  if (seconds) timer = setTimeout(update, seconds * 1000);
}
