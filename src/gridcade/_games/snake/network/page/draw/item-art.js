/** What snakes eat, and what twists put on the field. */

import { darker, INK, lighter, WHITE } from "./colours.js";
import { sprite, TAU } from "./sketch.js";

/** @import { Sketch } from "./sketch.js" */

const SHADOW = "#00000046";
const LEAF = "#6fd35c";
const STALK = "#8a5a34";
const PINK = "#ff9db4";
const SIDES = [-1, 1];

/** @type {Record<string, (sketch: Sketch, colour: string) => void>} */
const ITEMS = {
  apple(sketch, colour) {
    sketch.oval(SHADOW, 0, 0.42, 0.34, 0.1);
    sketch.stroke(STALK, [0, -0.22, -0.04, -0.46], 0.08);
    for (const s of SIDES) sketch.oval(darker(colour, 0.22), 0.12 * s, 0.09, 0.29, 0.37, 0.2 * s);
    for (const s of SIDES) sketch.oval(colour, 0.12 * s, 0.05, 0.29, 0.37, 0.2 * s);
    sketch.oval(LEAF, 0.17, -0.42, 0.17, 0.085, -0.45);
    sketch.oval(lighter(colour, 0.6), -0.2, -0.08, 0.06, 0.11, 0.4);
  },

  raspberry(sketch, colour) {
    for (let n = 0; n < 6; n++) {
      const x = 0.38 * Math.sin((n * TAU) / 6);
      const y = 0.38 * Math.cos((n * TAU) / 6);
      sketch.stroke(colour, [0, 0, x, y], 0.17);
      sketch.disc(colour, x, y, 0.15);
    }
    sketch.disc(lighter(colour, 0.55), 0, 0, 0.14);
  },

  mouse(sketch, colour) {
    sketch.oval(SHADOW, 0, 0.34, 0.42, 0.1);
    sketch.stroke(PINK, [-0.36, 0.2, -0.53, 0.04, -0.54, -0.13, -0.39, -0.3], 0.06);
    for (const x of [-0.2, 0.14]) sketch.oval(PINK, x, 0.33, 0.09, 0.05);
    sketch.disc(darker(colour, 0.25), 0.3, -0.17, 0.14);
    sketch.oval(darker(colour, 0.12), -0.08, 0.07, 0.34, 0.26);
    sketch.oval(colour, 0.25, 0.08, 0.28, 0.18, 0.25);
    sketch.disc(colour, 0.08, -0.18, 0.18);
    sketch.disc(PINK, 0.08, -0.18, 0.11);
    sketch.disc(INK, 0.32, 0.04, 0.045);
    sketch.disc(PINK, 0.52, 0.15, 0.055);
  },

  block(sketch, colour) {
    sketch.box(colour, [-0.47, -0.47, 0.47, 0.47]);
  },

  /** A golden pear. */
  bonus(sketch, colour) {
    sketch.stroke(STALK, [0, -0.3, 0.05, -0.54], 0.07);
    sketch.disc(darker(colour, 0.25), 0, 0.2, 0.35);
    sketch.disc(colour, 0, 0.16, 0.35);
    sketch.disc(colour, 0, -0.22, 0.19);
    sketch.polygon(colour, [-0.19, -0.22, 0.19, -0.22, 0.31, 0, -0.31, 0]);
    sketch.oval(LEAF, -0.14, -0.48, 0.15, 0.075, 0.45);
    sketch.oval(lighter(colour, 0.7), -0.16, 0.1, 0.055, 0.11, 0.3);
  },

  /** The corners of the crate that belongs here. */
  goals(sketch, colour) {
    for (const x of SIDES) {
      for (const y of SIDES) {
        sketch.stroke(colour, [0.42 * x, 0.18 * y, 0.42 * x, 0.42 * y, 0.18 * x, 0.42 * y], 0.11);
      }
    }
    sketch.ring(colour, 0, 0, 0.15, 0.1);
  },

  /** A skull and crossbones. */
  poisons(sketch, colour) {
    for (const s of SIDES) sketch.stroke(colour, [-0.42, -0.4 * s, 0.42, 0.4 * s], 0.18);
    sketch.oval(darker(colour, 0.3), 0, -0.08, 0.39, 0.36);
    sketch.box(darker(colour, 0.3), [-0.24, 0, 0.24, 0.42], 0.06);
    sketch.oval(lighter(colour, 0.6), 0, -0.08, 0.33, 0.3);
    sketch.box(lighter(colour, 0.6), [-0.18, 0, 0.18, 0.36], 0.06);
    for (const s of SIDES) {
      sketch.disc(INK, 0.14 * s, -0.05, 0.1);
      sketch.stroke(INK, [0.06 * s, 0.24, 0.06 * s, 0.35], 0.035);
    }
  },

  /** With a minus sign. */
  berries(sketch, colour) {
    sketch.oval(SHADOW, 0, 0.4, 0.3, 0.09);
    for (const s of SIDES) sketch.oval(LEAF, 0.13 * s, -0.37, 0.15, 0.07, -0.5 * s);
    sketch.disc(darker(colour, 0.3), 0, 0.06, 0.38);
    sketch.disc(colour, 0, 0.03, 0.34);
    sketch.stroke(INK, [-0.17, 0.04, 0.17, 0.04], 0.12);
  },

  crates(sketch, colour) {
    const plank = lighter(colour, 0.18);
    sketch.box(darker(colour, 0.42), [-0.47, -0.44, 0.47, 0.48], 0.08);
    sketch.box(plank, [-0.47, -0.47, 0.47, 0.39], 0.08);
    sketch.box(darker(colour, 0.3), [-0.34, -0.34, 0.34, 0.26]);
    for (const s of SIDES) sketch.stroke(plank, [-0.33 * s, -0.33, 0.33 * s, 0.25], 0.12);
  },

  sparkle(sketch) {
    sketch.polygon(WHITE, [0.3, 0, 0, 0.08, -0.3, 0, 0, -0.08]);
    sketch.polygon(WHITE, [0, 0.3, 0.08, 0, 0, -0.3, -0.08, 0]);
  },
};

/**
 * @param {string} kind A look's `food`, a list of `things`, "bonus" or "sparkle".
 * @param {number} size
 * @param {string} colour
 */
export function item(kind, size, colour) {
  return sprite(`${kind} ${colour}`, size, (sketch) =>
    (ITEMS[kind] ?? ITEMS.apple)(sketch, colour),
  );
}
