/** The dark, with a pool of light round each head and a glint on what a player looks for. */

import { measureInCells } from "./camera.js";
import { nightColour, WHITE } from "./colours.js";
import { item } from "./item-art.js";
import { contextOf, TAU } from "./sketch.js";
import { headOf } from "./snakes.js";

/** @import { Point } from "../field.js" */
/** @import { Round } from "../round.js" */
/** @import { Item } from "./items.js" */
/** @import { Frame } from "./painter.js" */

// The veil has only soft edges, so a coarse one does, and costs a phone much less.
const COARSENESS = 4;
// In cells: where the light starts to fade and where it ends. A lamp's are added to its sight.
const LAMP = { full: -0.3, end: 0.8 };
const GLINT = { full: 0.45, end: 0.8 };

/** @param {Round} round */
export function isDark({ rules, result }) {
  return rules.sight > 0 && rules.sight < rules.width + rules.height && !result;
}

/** Draws the darkness twist over the field. */
export class Darkness {
  #veil = document.createElement("canvas");

  /**
   * @param {Frame} frame
   * @param {Item[]} items
   */
  draw({ sketch, scene, view, progress }, items) {
    const { round } = scene;
    const { canvas } = sketch.context;
    const veil = this.#veil;
    const width = Math.ceil(canvas.width / COARSENESS);
    const height = Math.ceil(canvas.height / COARSENESS);
    if (veil.width !== width || veil.height !== height) Object.assign(veil, { width, height });
    const context = contextOf(veil);
    context.save();
    context.fillStyle = nightColour(round.look.ground_colour);
    context.fillRect(0, 0, width, height);
    context.globalCompositeOperation = "destination-out";
    const origin = { x: view.origin.x / COARSENESS, y: view.origin.y / COARSENESS };
    measureInCells(context, { origin, size: view.size / COARSENESS });
    const { sight } = round.rules;
    round.snakes.forEach((snake, index) => {
      const givesLight = round.isPlaying ? snake === round.mine : snake.health > 0;
      if (!givesLight || !snake.cells.length) return;
      for (const at of round.field.copies(headOf(scene, index, progress), sight + LAMP.end)) {
        light(context, at, sight + LAMP.full, sight + LAMP.end);
      }
    });
    const glints = items.filter(({ kind }) => kind !== "poisons").map(({ at }) => at);
    for (const at of glints) light(context, at, GLINT.full, GLINT.end);
    context.restore();

    sketch.context.resetTransform();
    sketch.context.drawImage(veil, 0, 0, width * COARSENESS, height * COARSENESS);
    measureInCells(sketch.context, view);
    const sparkle = item("sparkle", view.size, WHITE);
    for (const { x, y } of glints) sketch.stamp(sparkle, { x: x + 0.4, y: y - 0.4 });
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Point} at
 * @param {number} full
 * @param {number} end
 */
function light(context, { x, y }, full, end) {
  const fading = context.createRadialGradient(x, y, full, x, y, end);
  fading.addColorStop(0, WHITE);
  fading.addColorStop(1, "transparent");
  context.fillStyle = fading;
  context.beginPath();
  context.arc(x, y, end, 0, TAU);
  context.fill();
}
