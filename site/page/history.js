// Keeps one entry in the browser's history for each screen above home, so that Back closes one.

import { on, send } from "./bridge.js";

/** How many screens the game has above home. */
let wanted = 0;
/** The present entry's number, and the highest number that has an entry. */
let at = 0;
let last = 0;
/** @type {number | undefined} The entry that the page itself has asked to go to. */
let heading;
// Browsers skip the entries of a page that adds one after Back with no press in between.
let mayAdd = true;
// If Back has raised a question such as "Quit?", further Backs must in the end lead out.
let mayReturn = true;
// A step through the history would cancel a reload, or a visit to another page, that has begun.
let isLeaving = false;

export function followHistory() {
  at = last = wanted = history.state?.depth ?? 0;
  mark();
  on("depth", (depth) => {
    if (!mayAdd && depth > last) mayReturn = false;
    wanted = depth;
    setTimeout(catchUp); // On a busy page, "beforeunload" may be waiting behind this message.
  });
  addEventListener("beforeunload", () => {
    isLeaving = true;
  });
  addEventListener("pageshow", () => {
    isLeaving = false;
    catchUp();
  });
  addEventListener("popstate", ({ state }) => arrive(state?.depth));
  for (const type of ["pointerup", "keydown", "click"]) addEventListener(type, allowAll, true);
}

/** @param {number | undefined} entry Nothing for a new one, which a link has made. */
function arrive(entry) {
  const [from, isOwn] = [at, entry !== undefined && entry === heading];
  [at, heading] = [entry ?? at + 1, undefined];
  if (!isOwn) isLeaving = false; // The player has stayed after all.
  if (entry === undefined) {
    last = wanted = at;
    mark();
  } else if (isOwn || at >= from) {
    catchUp(); // Forward cannot open a closed screen again, so it is undone.
  } else {
    [wanted, last, mayAdd] = [at, from, false];
    send("back", from - at);
  }
}

function catchUp() {
  if (heading !== undefined) return;
  const target = mayAdd ? Math.min(wanted, at) : Math.min(wanted, mayReturn ? last : at);
  if (target !== at) {
    if (isLeaving) return;
    heading = target;
    history.go(target - at);
  } else if (mayAdd) {
    while (at < wanted) history.pushState({ depth: ++at }, "");
  }
}

function allowAll() {
  mayAdd = mayReturn = true;
  catchUp();
}

function mark() {
  history.replaceState({ depth: at }, "");
}
