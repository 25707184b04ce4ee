/** Keys, swipes and the pad. Each calls `steer` with a way. */

import { OPPOSITE } from "./field.js";

/** @import { Way } from "./protocol.js" */
/** @typedef {(way: Way) => void} Steer */

/** @type {Record<string, Way>} By `code`, so that WASD is in its place on every layout. */
const KEYS = {
  ArrowUp: "u",
  ArrowRight: "r",
  ArrowDown: "d",
  ArrowLeft: "l",
  KeyW: "u",
  KeyD: "r",
  KeyS: "d",
  KeyA: "l",
};
const SWIPE_PIXELS = 16;
// A thumb moves in an arc, so a bend within one swipe has to be longer and sharper to count.
const BEND_PIXELS = 26;
const BEND_SLOPE = 1.6;
// The middle of the pad steers nowhere. This is its share of the pad's width.
const PAD_MIDDLE = 0.1;

/**
 * @param {number} dx
 * @param {number} dy
 * @returns {Way}
 */
function wayOf(dx, dy) {
  if (Math.abs(dx) > Math.abs(dy)) return dx > 0 ? "r" : "l";
  return dy > 0 ? "d" : "u";
}

/**
 * @param {() => boolean} isWanted At other times the keys scroll and type as usual.
 * @param {Steer} steer
 */
export function listenToKeys(isWanted, steer) {
  addEventListener("keydown", (event) => {
    const way = KEYS[event.code];
    if (!way || event.ctrlKey || event.metaKey || event.altKey || !isWanted()) return;
    event.preventDefault();
    if (!event.repeat) steer(way);
  });
}

/**
 * A finger that bends its path without lifting makes another turn, so a U-turn is one gesture.
 * @param {HTMLElement} area
 * @param {Steer} steer
 */
export function listenToSwipes(area, steer) {
  /** @type {Map<number, {x: number, y: number, way?: Way}>} Where each finger's stroke began. */
  const strokes = new Map();
  area.addEventListener("pointerdown", (event) => {
    if (event.target instanceof Element && event.target.closest("button, #result, #pad")) return;
    area.setPointerCapture(event.pointerId);
    strokes.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  area.addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    const stroke = strokes.get(pointerId);
    if (!stroke) return;
    const way = wayOf(x - stroke.x, y - stroke.y);
    const along = Math.max(Math.abs(x - stroke.x), Math.abs(y - stroke.y));
    const across = Math.min(Math.abs(x - stroke.x), Math.abs(y - stroke.y));
    // A finger that slips back is no turn, for in some variants that would be fatal.
    if (stroke.way && (way === stroke.way || way === OPPOSITE[stroke.way])) {
      if (along > SWIPE_PIXELS / 2) strokes.set(pointerId, { x, y, way: stroke.way });
      return;
    }
    const isBend = along >= BEND_PIXELS && along >= BEND_SLOPE * across;
    if (stroke.way ? isBend : along >= SWIPE_PIXELS) {
      strokes.set(pointerId, { x, y, way });
      steer(way);
    }
  });
  area.addEventListener("lostpointercapture", (event) => strokes.delete(event.pointerId));
}

/**
 * All of the pad is live, gaps and corners too, and a thumb may slide from one way to the next.
 * @param {HTMLElement} pad
 * @param {Steer} steer
 */
export function listenToPad(pad, steer) {
  /** @param {PointerEvent} event */
  function press(event) {
    const box = pad.getBoundingClientRect();
    const dx = (event.clientX - box.left) / box.width - 0.5;
    const dy = (event.clientY - box.top) / box.height - 0.5;
    const way = wayOf(dx, dy);
    if (Math.hypot(dx, dy) < PAD_MIDDLE || way === pad.dataset.pressed) return;
    pad.dataset.pressed = way;
    steer(way);
  }
  pad.addEventListener("pointerdown", (event) => {
    pad.setPointerCapture(event.pointerId);
    delete pad.dataset.pressed;
    press(event);
  });
  pad.addEventListener("pointermove", (event) => {
    if (pad.hasPointerCapture(event.pointerId)) press(event);
  });
  pad.addEventListener("lostpointercapture", () => delete pad.dataset.pressed);
  for (const button of pad.querySelectorAll("button")) {
    // A keyboard or a screen reader clicks without a pointer, which leaves `detail` at 0.
    button.addEventListener("click", (event) => {
      if (event.detail === 0) steer(/** @type {Way} */ (button.value));
    });
  }
}
