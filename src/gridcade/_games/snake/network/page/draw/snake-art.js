/** A snake's parts. Heads are drawn facing right. */

import { darker, INK, isLight, lighter, WHITE } from "./colours.js";

/** @import { Look } from "../protocol.js" */
/** @import { Sketch } from "./sketch.js" */
/** @typedef {"calm" | "hungry" | "hurt" | "dead"} Mood */

const TONGUE = "#ff4f6d";

/** @type {((sketch: Sketch, ink: string) => void)[]} By a snake's `pattern`. */
const MARKS = [
  function dot(sketch, ink) {
    sketch.disc(ink, 0, 0, 0.115);
  },
  function diamond(sketch, ink) {
    sketch.polygon(ink, [0.2, 0, 0, 0.2, -0.2, 0, 0, -0.2]);
  },
  function ring(sketch, ink) {
    sketch.ring(ink, 0, 0, 0.16, 0.09);
  },
  function cross(sketch, ink) {
    sketch.stroke(ink, [-0.17, 0, 0.17, 0], 0.1);
    sketch.stroke(ink, [0, -0.17, 0, 0.17], 0.1);
  },
  function square(sketch, ink) {
    sketch.box(ink, [-0.15, -0.15, 0.15, 0.15]);
  },
  function triangle(sketch, ink) {
    sketch.polygon(ink, [0, -0.21, 0.21, 0.15, -0.21, 0.15]);
  },
  function saltire(sketch, ink) {
    sketch.stroke(ink, [-0.13, -0.13, 0.13, 0.13], 0.1);
    sketch.stroke(ink, [-0.13, 0.13, 0.13, -0.13], 0.1);
  },
  function twoDots(sketch, ink) {
    for (const at of [-0.11, 0.11]) sketch.disc(ink, at, at, 0.09);
  },
];

/**
 * @param {Sketch} sketch
 * @param {number} pattern
 * @param {string} colour Of the body.
 */
export function drawMark(sketch, pattern, colour) {
  MARKS[pattern](sketch, pattern === 0 ? lighter(colour, 0.6) : darker(colour, 0.45));
}

/**
 * One segment of a body that is made of separate pieces.
 * @param {Sketch} sketch
 * @param {Look["shape"]} shape
 * @param {string} ink
 */
export function drawBlock(sketch, shape, ink, r = 0.47) {
  if (shape === "round") sketch.disc(ink, 0, 0, r);
  else if (shape === "diamond") sketch.polygon(ink, [r, 0, 0, r, -r, 0, 0, -r]);
  else sketch.box(ink, [-r, -r, r, r]);
}

/**
 * The head of a round body, without its face.
 * @param {Sketch} sketch
 * @param {string} ink
 * @param {number} spread Beyond its usual outline.
 */
export function drawSkull(sketch, ink, spread) {
  sketch.oval(ink, -0.06, 0, 0.5 + spread, 0.47 + spread);
  sketch.oval(ink, 0.17, 0, 0.38 + spread, 0.36 + spread);
}

/**
 * @param {Sketch} sketch
 * @param {string} colour
 * @param {Mood} mood
 * @param {boolean} isRound
 */
export function drawFace(sketch, colour, mood, isRound) {
  if (mood === "hungry") {
    sketch.stroke(TONGUE, [0.54, 0, 0.74, 0, 0.88, -0.11], 0.08);
    sketch.stroke(TONGUE, [0.74, 0, 0.88, 0.11], 0.08);
  }
  const x = isRound ? 0 : 0.12;
  for (const y of isRound ? [-0.25, 0.25] : [-0.22, 0.22]) {
    if (isRound) sketch.disc(darker(colour, 0.3), 0.39, y * 0.44, 0.035);
    if (isLight(colour)) sketch.disc(darker(colour, 0.45), x, y, 0.22);
    sketch.disc(WHITE, x, y, 0.185);
    if (mood === "dead") {
      for (const d of [-0.09, 0.09]) sketch.stroke(INK, [x - 0.09, y - d, x + 0.09, y + d], 0.06);
    } else if (mood === "hurt") {
      sketch.stroke(INK, [x - 0.09, y * 1.3, x, y * 0.7, x + 0.09, y * 1.3], 0.06);
    } else {
      sketch.disc(INK, x + 0.055, y, 0.105);
      sketch.disc(WHITE, x + 0.085, y - 0.035, 0.032);
    }
  }
}
