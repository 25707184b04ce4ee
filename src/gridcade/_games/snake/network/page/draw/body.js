/** One snake, part of the way through a step. */

import { darker } from "./colours.js";
import { sprite, TAU } from "./sketch.js";
import { drawBlock, drawFace, drawMark, drawSkull } from "./snake-art.js";

/** @import { Field, Point } from "../field.js" */
/** @import { Figure } from "../figure.js" */
/** @import { Sketch } from "./sketch.js" */
/** @import { Mood } from "./snake-art.js" */

/**
 * @typedef {object} Body
 * @property {Figure} figure
 * @property {{head: number, tail: number}} ends Distances along the figure.
 * @property {Point & {angle: number}} head
 * @property {string} colour
 * @property {number} pattern
 * @property {Mood} mood
 * @property {string | null} halo The colour of an outline, which only the guest's own snake has.
 * @property {number[]} bulges The distances of the meals that it is swallowing.
 */

const GIRTH = 0.37;
const RIM = 0.055;
const HALO = 0.1;
const TAPER = 3; // Cells over which the tail thins.
const NECK = 0.5; // From the head's centre to where the round body begins.
const BEAD_GAP = 1 / 12; // Between the discs that make up a tail or a bulge.
// A path's points in a cell where it turns, from the way out to the way in.
const BEND = [-0.49, -0.3, -0.1, 0.1, 0.3, 0.49];
const STRAIGHT = [-0.49, 0.49];

/**
 * The neck follows the curve, and the head reaches straight on from it.
 * @param {Figure} figure
 * @param {number} distance
 */
export function roundHead(figure, distance) {
  const { x, y, angle } = figure.onCurve(distance + NECK - 0.001);
  // Drawn in during a turn, or it would swing over the cell beside it.
  const reach = NECK - 0.2 * Math.abs(Math.sin(2 * angle));
  return { x: x + Math.cos(angle) * reach, y: y + Math.sin(angle) * reach, angle };
}

/**
 * @param {Sketch} sketch
 * @param {Field} field
 * @param {number} size
 * @param {Body} body
 */
export function drawTube(sketch, field, size, body) {
  const { figure, ends, head, colour } = body;
  const neck = ends.head + NECK;
  const tip = ends.tail + 0.3;
  const taper = Math.max(0.5, Math.min(TAPER, tip - neck));
  const thinsFrom = Math.max(neck, tip - taper);
  /** @param {number} distance */
  const girthAt = (distance) => {
    const thinning = Math.max(0, 1 - (tip - distance) / taper);
    const swelling = Math.max(0, ...body.bulges.map((at) => 1 - (distance - at) ** 2));
    return GIRTH * (1 - 0.66 * thinning ** 1.5) * (1 + 0.3 * swelling ** 2);
  };
  const beads = [
    ...spaced(thinsFrom, tip),
    ...body.bulges.flatMap((at) => spaced(Math.max(neck, at - 1), Math.min(thinsFrom, at + 1))),
  ].map((distance) => ({ ...figure.onCurve(distance), girth: girthAt(distance) }));
  const heads = field.copies(head, 1);

  /** @type {(ink: string, spread: number) => void} */
  const coat = (ink, spread) => {
    const { context } = sketch;
    if (tip > neck) traceCurve(context, figure, neck, thinsFrom);
    if (tip > neck) sketch.outline(ink, 2 * (GIRTH + spread));
    context.beginPath();
    for (const { x, y, girth } of beads) {
      context.moveTo(x, y);
      context.arc(x, y, Math.max(0, girth + spread), 0, TAU);
    }
    context.fillStyle = ink;
    context.fill();
    for (const at of heads) sketch.placed(at, head.angle, () => drawSkull(sketch, ink, spread));
  };
  if (body.halo) coat(body.halo, HALO);
  coat(darker(colour, 0.3), 0);
  coat(colour, -RIM);

  const mark = sprite(`mark ${body.pattern} ${colour}`, size, (each) =>
    drawMark(each, body.pattern, colour),
  );
  for (let distance = ends.head + 1; distance < tip - 0.4; distance++) {
    sketch.stamp(mark, figure.onCurve(distance), girthAt(distance) / GIRTH);
  }
  for (const at of heads) {
    sketch.placed(at, head.angle, () => drawFace(sketch, colour, body.mood, true));
  }
}

/**
 * @param {Sketch} sketch
 * @param {Field} field
 * @param {number} size
 * @param {Body} body
 * @param {string} shape
 */
export function drawBlocks(sketch, field, size, body, shape) {
  const { figure, ends, head, colour, pattern, halo } = body;
  /** @param {Sketch} each */
  const drawPiece = (each) => {
    if (halo) drawBlock(each, shape, halo, 0.53);
    drawBlock(each, shape, colour, halo ? 0.43 : 0.47);
  };
  const segment = sprite(`segment ${shape} ${pattern} ${colour} ${halo}`, size, (each) => {
    drawPiece(each);
    drawMark(each, pattern, colour);
  });
  for (let n = figure.cells.length - 1; n > 0; n--) {
    // A new segment stays put while the one before it slides off it.
    const distance = Math.min(ends.tail, ends.head + n);
    const scale = Math.min(1, 0.62 + 0.14 * (ends.tail - distance));
    for (const at of field.copies(figure.onLine(distance), 0.5)) sketch.stamp(segment, at, scale);
  }
  for (const at of field.copies(head, 1)) {
    sketch.placed(at, 0, () => drawPiece(sketch));
    sketch.placed(at, head.angle, () => drawFace(sketch, colour, body.mood, false));
  }
}

/**
 * @param {number} start
 * @param {number} end
 */
function spaced(start, end) {
  const count = Math.max(0, Math.floor((end - start) / BEAD_GAP) + 1);
  return Array.from({ length: count }, (_, n) => end - n * BEAD_GAP);
}

/**
 * Makes the context's path the figure's curve between two distances.
 * @param {CanvasRenderingContext2D} context
 * @param {Figure} figure
 * @param {number} start
 * @param {number} end
 */
function traceCurve(context, figure, start, end) {
  let last = figure.onCurve(start);
  context.beginPath();
  context.moveTo(last.x, last.y);
  for (let n = Math.round(start); n <= Math.round(end); n++) {
    (figure.turnsIn(n) ? BEND : STRAIGHT).forEach((offset, place) => {
      const at = figure.onCurve(Math.min(end, Math.max(start, n + offset)));
      // The curve breaks off at an edge that wraps, and at a portal.
      const isBroken = place === 0 && Math.hypot(at.x - last.x, at.y - last.y) > 0.5;
      if (isBroken) context.moveTo(at.x, at.y);
      context.lineTo(at.x, at.y);
      last = at;
    });
  }
}
