// Tells the game of keys, the pointer and the canvas's size.

import { send } from "./bridge.js";

/** @param {HTMLCanvasElement} screen */
export function listenForInput(screen) {
  /** @param {number[]} lengths */
  const pixels = (...lengths) => lengths.map((length) => Math.round(length * devicePixelRatio));
  new ResizeObserver(() => {
    send("size", ...pixels(screen.clientWidth, screen.clientHeight), devicePixelRatio);
  }).observe(screen);
  /** @param {KeyboardEvent} event */
  const name = (event) => event.code.replace(/^(Key|Arrow|Digit)|ape$/, "").toLowerCase();
  onkeydown = (event) => send("key", name(event), true);
  onkeyup = (event) => send("key", name(event), false);
  screen.onpointerdown = (event) => send("left-press", ...pixels(event.offsetX, event.offsetY));
  screen.onpointerup = (event) => send("left-release", ...pixels(event.offsetX, event.offsetY));
}
