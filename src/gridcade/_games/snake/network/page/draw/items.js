/** What lies on the field: food and the things of twists, popping up and gliding. */

import { STEPS } from "../field.js";
import { thingColour } from "./colours.js";
import { item } from "./item-art.js";
import { TAU } from "./sketch.js";

/** @import { Point } from "../field.js" */
/** @import { Frame } from "./painter.js" */
/** @typedef {{kind: string, colour: string, cell: number, at: Point}} Item */

const FROM_THE_LOWEST = ["goals", "poisons", "berries", "crates", "foods"];
const POP_MS = 300;
const BONUS_DOTS = 12;

/**
 * Each item, where it is at this moment.
 * @param {Frame} frame
 * @returns {Item[]}
 */
export function itemsOf({ scene, progress }) {
  const { field, things, look, bonus } = scene.round;
  const slides = scene.events.filter((event) => event.kind === "slid");
  const items = FROM_THE_LOWEST.flatMap((list) => {
    const kind = list === "foods" ? look.food : list;
    const colour = list === "foods" ? look.food_colour : thingColour(list, look.ground_colour);
    return [...things[list]].map((cell) => {
      const at = field.point(cell);
      const slide = slides.find(({ what, end }) => what === list && end === cell);
      const way = slide && field.wayBetween(slide.start, cell);
      if (way) {
        at.x -= STEPS[way].x * (1 - progress);
        at.y -= STEPS[way].y * (1 - progress);
      }
      return { kind, colour, cell, at };
    });
  });
  if (!bonus) return items;
  const { cell } = bonus;
  return [...items, { kind: "bonus", colour: look.bonus_colour, cell, at: field.point(cell) }];
}

/**
 * @param {Frame} frame
 * @param {Item[]} items
 */
export function drawItems(frame, items) {
  const { sketch, scene, view, now, progress, isCalm } = frame;
  const { field, look } = scene.round;
  for (const { kind, colour, cell, at } of items) {
    const age = isCalm ? 1 : (now - (scene.appeared.get(cell) ?? -Infinity)) / POP_MS;
    sketch.stamp(item(kind, view.size, colour), at, pop(age));
  }
  // What was just eaten stays until the head gets there.
  for (const meal of progress < 1 ? scene.events.filter((event) => event.kind === "ate") : []) {
    const image = meal.bonus
      ? item("bonus", view.size, look.bonus_colour)
      : item(look.food, view.size, look.food_colour);
    sketch.stamp(image, field.point(meal.cell), Math.min(1, 2 - 2 * progress));
  }
  drawBonusClock(frame);
}

/**
 * A ring of dots that go out one by one.
 * @param {Frame} frame
 */
function drawBonusClock({ sketch, scene, progress }) {
  const { bonus, field, look, rules, step } = scene.round;
  if (!bonus) return;
  const { x, y } = field.point(bonus.cell);
  const left = (bonus.until - step - progress) / rules.bonus_moves;
  for (let n = 0; n < Math.min(1, left) * BONUS_DOTS; n++) {
    const angle = (n * TAU) / BONUS_DOTS;
    sketch.disc(look.bonus_colour, x + 0.8 * Math.sin(angle), y - 0.8 * Math.cos(angle), 0.07);
  }
}

/**
 * From 0 to 1, with a little overshoot.
 * @param {number} share
 */
function pop(share) {
  const rest = Math.min(1, Math.max(0, share)) - 1;
  return 1 + 2.7 * rest ** 3 + 1.7 * rest ** 2;
}
