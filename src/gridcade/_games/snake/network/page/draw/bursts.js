/** The specks that fly at each event. They depend on their age alone, and not on the frame rate. */

import { onCanvas } from "./camera.js";
import { ACCENT, HURT, thingColour, WHITE } from "./colours.js";
import { write } from "./signs.js";

/** @import { GameEvent } from "../protocol.js" */
/** @import { Round } from "../round.js" */
/** @import { Frame } from "./painter.js" */

/**
 * @typedef {object} Burst
 * @property {string[]} colours
 * @property {number} [specks]
 * @property {number} [reach] In cells.
 * @property {number} [ms]
 * @property {string} [words]
 */

const GOLDEN_ANGLE = 2.39996;
const LEAST_UNIT = 16; // In CSS pixels. On a field of small cells, the specks are still seen.

/**
 * @param {GameEvent} event
 * @param {Round} round
 * @returns {Burst | undefined}
 */
function burstOf(event, { look, snakes }) {
  switch (event.kind) {
    case "ate":
      return {
        colours: [event.bonus ? look.bonus_colour : look.food_colour],
        words: `+${event.points}`,
      };
    case "hit":
      return { colours: [HURT, ACCENT], specks: 12 };
    case "died":
      return { colours: [snakes[event.snake].body_colour, HURT], specks: 26, reach: 3, ms: 700 };
    case "shrank":
      return { colours: [thingColour("berries", look.ground_colour)] };
    case "molted":
      return { colours: [look.skin_colour] };
    case "swapped":
      return { colours: [ACCENT, snakes[event.snake].body_colour], specks: 16, reach: 1.8 };
    case "restarted":
      return { colours: [WHITE], specks: 20, reach: 2.5, ms: 700 };
    case "faded":
      return { colours: ["#a3aec0"], specks: 6, reach: 0.8 };
  }
}

/** @param {Frame} frame With its context measuring in pixels. */
export function drawBursts({ sketch, scene, view, now }) {
  const unit = Math.max(view.size, LEAST_UNIT * view.pixel);
  for (const { event, time, cell } of scene.news) {
    const burst = burstOf(event, scene.round);
    if (!burst) continue;
    const { colours, specks = 10, reach = 1.3, ms = 450, words } = burst;
    const age = (now - time) / ms;
    if (age < 0 || age >= 1) continue;
    const { x, y } = onCanvas(view, scene.round.field.point(cell));
    const eased = 1 - (1 - age) ** 3;
    for (let n = 0; n < specks; n++) {
      const angle = n * GOLDEN_ANGLE + time;
      const far = unit * reach * eased * (0.55 + 0.45 * ((n * 0.618) % 1));
      const radius = unit * (0.08 + 0.025 * (n % 3)) * (1 - age * age);
      const colour = colours[n % colours.length];
      sketch.disc(colour, x + far * Math.cos(angle), y + far * Math.sin(angle), radius);
    }
    if (words) {
      sketch.context.globalAlpha = Math.min(1, 2.5 * (1 - age));
      write(sketch.context, words, { x, y: y - unit * (0.7 + eased) }, unit * 0.8, colours[0]);
      sketch.context.globalAlpha = 1;
    }
  }
}
