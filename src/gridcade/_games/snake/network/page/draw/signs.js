/** What is written over the field: names, "you", and arrows to what is out of view. */

import { tr } from "../language.js";
import { nameOf } from "../names.js";
import { onCanvas } from "./camera.js";
import { INK, isLight, WHITE } from "./colours.js";
import { isDark } from "./darkness.js";
import { LabelPlaces } from "./label-places.js";
import { headOf } from "./snakes.js";

/** @import { Point } from "../field.js" */
/** @import { View } from "./camera.js" */
/** @import { Item } from "./items.js" */
/** @import { Frame } from "./painter.js" */

const NAMED_MS = 1200; // Names stay for so long after a start.
const PULSE_MS = 1000;
const MOST_ARROWS = 4;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number} height
 */
function useFont(context, height) {
  context.font = `800 ${Math.round(height)}px Nunito, system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {Point} at
 * @param {number} height
 * @param {string} colour
 */
export function write(context, text, { x, y }, height, colour) {
  useFont(context, height);
  context.lineWidth = height / 5;
  context.lineJoin = "round";
  context.strokeStyle = INK;
  context.strokeText(text, x, y);
  context.fillStyle = colour;
  context.fillText(text, x, y);
}

/**
 * Names the snakes at the start and the end of a round, and the guest's own when it comes back.
 * @param {Frame} frame With its context measuring in pixels.
 */
export function drawSigns(frame) {
  const { scene, now, progress, view, sketch } = frame;
  const { round } = scene;
  const isStarting = round.step * round.ms < NAMED_MS;
  const own = round.mine ? round.snakes.indexOf(round.mine) : -1;
  const places = new LabelPlaces(frame);
  const isBack = now - (scene.latest("restarted", own)?.time ?? -Infinity) < NAMED_MS;
  if (round.mine?.on_field && (isStarting || isBack || round.mine.waiting || round.result)) {
    if (!round.result) drawRings(frame, own);
    drawYou(frame, own, places);
  }
  round.snakes.forEach((snake, index) => {
    const isNamed = isStarting || round.result || (!round.isPlaying && snake.health);
    if (index === own || !isNamed || !snake.on_field) return;
    if (isDark(round) && round.isPlaying) return;
    const head = onCanvas(view, headOf(scene, index, progress));
    if (!isShown(view, head)) return;
    const name = nameOf(round.snakes, index);
    const height = 13 * view.pixel;
    useFont(sketch.context, height);
    const half = { x: sketch.context.measureText(name).width / 2 + height / 5, y: 0.7 * height };
    const at = places.near(head, half, view.size / 2);
    if (at) write(sketch.context, name, at, height, snake.colour);
  });
}

/**
 * Rings round the guest's head, and an arrow for the way that it will go.
 * @param {Frame} frame
 * @param {number} own
 */
function drawRings({ sketch, scene, view, now, progress, isCalm }, own) {
  const colour = scene.round.snakes[own].body_colour;
  const head = headOf(scene, own, progress);
  const pulse = isCalm ? 1 : (now % PULSE_MS) / PULSE_MS;
  sketch.placed(onCanvas(view, head), head.angle, () => {
    sketch.context.scale(ringRadius(view), ringRadius(view));
    sketch.ring(colour, 0, 0, 1, 0.13);
    sketch.polygon(colour, [1.2, -0.42, 1.75, 0, 1.2, 0.42]);
    sketch.context.globalAlpha = 1 - pulse;
    sketch.ring(colour, 0, 0, 1 + 1.6 * pulse, 0.2);
  });
}

/** @param {View} view */
function ringRadius({ size, pixel }) {
  return Math.max(size * 0.95, 14 * pixel);
}

/**
 * A tag in the guest's colour, just outside the rings round its head.
 * @param {Frame} frame
 * @param {number} own
 * @param {LabelPlaces} places
 */
function drawYou({ sketch, scene, view, progress }, own, places) {
  const { colour } = scene.round.snakes[own];
  const { pixel } = view;
  const text = tr("this-is-you");
  useFont(sketch.context, 15 * pixel);
  const half = { x: sketch.context.measureText(text).width / 2 + 9 * pixel, y: 12 * pixel };
  const at = places.near(onCanvas(view, headOf(scene, own, progress)), half, ringRadius(view));
  if (!at) return;
  const { x, y } = at;
  sketch.box(colour, [x - half.x, y - half.y, x + half.x, y + half.y], 8 * pixel);
  sketch.context.fillStyle = INK;
  sketch.context.fillText(text, x, y + pixel);
}

/**
 * To the nearest few of the items that are out of view.
 * @param {Frame} frame With its context measuring in pixels.
 * @param {Item[]} items
 */
export function drawArrows({ sketch, view }, items) {
  const radius = 9 * view.pixel;
  const arrows = items
    .filter(({ kind, at }) => kind !== "poisons" && !isShown(view, onCanvas(view, at)))
    .map(({ colour, at }) => {
      const target = onCanvas(view, at);
      const edge = keptIn(view, target, { x: 1.3 * radius, y: 1.3 * radius });
      return { colour, edge, dx: target.x - edge.x, dy: target.y - edge.y };
    })
    .sort((a, b) => Math.hypot(a.dx, a.dy) - Math.hypot(b.dx, b.dy));
  for (const { colour, edge, dx, dy } of arrows.slice(0, MOST_ARROWS)) {
    sketch.placed(edge, Math.atan2(dy, dx), () => {
      sketch.context.scale(radius, radius);
      sketch.disc(colour, 0, 0, 1);
      sketch.stroke(isLight(colour) ? INK : WHITE, [-0.15, -0.45, 0.3, 0, -0.15, 0.45], 0.26);
    });
  }
}

/** @type {(view: View, at: Point) => boolean} */
function isShown({ shown }, { x, y }) {
  return x >= shown.x && y >= shown.y && x < shown.x + shown.width && y < shown.y + shown.height;
}

/** @type {(view: View, at: Point, margin: Point) => Point} */
function keptIn({ shown }, { x, y }, margin) {
  return {
    x: Math.max(shown.x + margin.x, Math.min(x, shown.x + shown.width - margin.x)),
    y: Math.max(shown.y + margin.y, Math.min(y, shown.y + shown.height - margin.y)),
  };
}
