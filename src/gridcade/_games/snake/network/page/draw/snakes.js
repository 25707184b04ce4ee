/** How each snake looks at this moment: its place, its colour and its mood. */

import { STEPS } from "../field.js";
import { drawBlocks, drawTube, roundHead } from "./body.js";
import { HURT, INK, isLight, mix, WHITE } from "./colours.js";

/** @import { Frame } from "./painter.js" */
/** @import { Body } from "./body.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Mood } from "./snake-art.js" */

const FLUSH_MS = 350;
const BULGE_SPEED = 1.7; // Cells a step. Faster than the snake, so that it is seen to travel.
const SMELL = 3; // A snake puts its tongue out at food that is so many cells ahead.

/**
 * @param {Scene} scene
 * @param {number} index
 * @param {number} progress
 */
export function headOf({ round, figures }, index, progress) {
  const figure = figures[index];
  const distance = figure.ends(progress).head;
  const head = round.look.body === "tube" ? roundHead(figure, distance) : figure.onLine(distance);
  // The guest's head faces a turn as soon as it is asked for, and a still one faces its way.
  if (round.snakes[index] === round.mine || !figure.headGlide) {
    head.angle = Math.atan2(STEPS[figure.way].y, STEPS[figure.way].x);
  }
  return head;
}

/** @param {Frame} frame */
export function drawSnakes(frame) {
  const { sketch, scene, view } = frame;
  const { snakes, mine, field, look } = scene.round;
  const others = snakes.filter((snake) => snake !== mine);
  for (const snake of mine ? [...others, mine] : others) {
    if (!snake.on_field || !snake.cells.length) continue;
    const body = bodyOf(frame, snakes.indexOf(snake));
    if (look.body === "tube") drawTube(sketch, field, view.size, body);
    else drawBlocks(sketch, field, view.size, body, look.shape);
  }
}

/**
 * @param {Frame} frame
 * @param {number} index
 * @returns {Body}
 */
function bodyOf({ scene, now, progress, isCalm }, index) {
  const { snakes, mine, look, step } = scene.round;
  const snake = snakes[index];
  const figure = scene.figures[index];
  const isFlushed = !isCalm && now - (scene.latest("hit", index)?.time ?? -Infinity) < FLUSH_MS;
  let colour = snake.health ? snake.body_colour : mix(snake.body_colour, look.ground_colour, 0.6);
  if (isFlushed) colour = mix(snake.body_colour, HURT, 0.7);
  const meals = scene.news.filter(({ event }) => event.kind === "ate" && event.snake === index);
  const halo = isLight(look.ground_colour) ? INK : WHITE;
  return {
    figure,
    ends: figure.ends(progress),
    head: headOf(scene, index, progress),
    colour,
    pattern: snake.pattern,
    mood: moodOf(scene, index),
    halo: snake === mine && snake.health ? halo : null,
    bulges:
      isCalm || !snake.health ? [] : meals.map((m) => (step - m.step + progress) * BULGE_SPEED),
  };
}

/**
 * @param {Scene} scene
 * @param {number} index
 * @returns {Mood}
 */
function moodOf(scene, index) {
  const { snakes, field, things } = scene.round;
  const figure = scene.figures[index];
  if (!snakes[index].health) return "dead";
  if (!figure.headGlide && scene.latest("hit", index)) return "hurt";
  /** @type {number | null} */
  let cell = figure.cells[0];
  for (let n = 0; n < SMELL && cell !== null; n++) {
    cell = field.beside(cell, figure.way);
    if (cell !== null && things.foods.has(cell)) return "hungry";
  }
  return "calm";
}
