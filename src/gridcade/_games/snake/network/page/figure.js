/** A snake as it is drawn during one step: on its way from where it was drawn before. */

import { STEPS } from "./field.js";

/** @import { Field } from "./field.js" */
/** @import { Way } from "./protocol.js" */

// A head or a tail that has gone farther than this in one step jumps there.
const LONGEST_GLIDE = 2;

/**
 * Places on it are given by their distance, in cells, behind the centre of the head's new cell.
 */
export class Figure {
  #field;
  /** Its cells, and then those that its tail is leaving. */
  #path;
  /** @type {Way[]} The way that each cell of the path is entered. */
  #ways;

  /**
   * @param {Field} field
   * @param {number[]} segments
   * @param {Way} way
   * @param {number[]} [before] Where it was drawn last, unless it did not crawl from there.
   */
  constructor(field, segments, way, before) {
    const cells = uncoiled(segments);
    this.#field = field;
    this.cells = cells;
    /** The way that the head faces. */
    this.way = way;
    const trail = before ? trailOf(cells, before, field) : [];
    const path = [...cells, ...trail];
    /** The cells by which its two ends move during this step. */
    this.tailGlide = trail.length;
    this.headGlide = before ? glideOf(path, before) : 0;
    this.#path = path;
    this.#ways = path.slice(1).map((from, n) => field.wayBetween(from, path[n]) ?? way);
    this.#ways.push(this.#ways[this.#ways.length - 1] ?? way);
  }

  /**
   * How far its ends still have to go, and so where they are.
   * @param {number} progress Through the step, from 0 to 1.
   */
  ends(progress) {
    const rest = 1 - progress;
    return { head: this.headGlide * rest, tail: this.cells.length - 1 + this.tailGlide * rest };
  }

  /**
   * On the line that runs straight through a cell, or round a quarter circle where it turns.
   * @param {number} distance
   */
  onCurve(distance) {
    const n = Math.min(Math.round(distance), this.#path.length - 1);
    const { x, y } = this.#field.point(this.#path[n]);
    const into = STEPS[this.#ways[n]];
    const out = STEPS[this.#ways[Math.max(0, n - 1)]];
    const past = n - distance; // Of the cell's centre, from -0.5 to 0.5.
    if (into.x * out.x + into.y * out.y !== 0 || past < -0.5) {
      return { x: x + into.x * past, y: y + into.y * past, angle: Math.atan2(into.y, into.x) };
    }
    const sin = Math.sin(((past + 0.5) * Math.PI) / 2);
    const cos = Math.cos(((past + 0.5) * Math.PI) / 2);
    return {
      x: x + (into.x * (sin - 1) + out.x * (1 - cos)) / 2,
      y: y + (into.y * (sin - 1) + out.y * (1 - cos)) / 2,
      angle: Math.atan2(into.y * cos + out.y * sin, into.x * cos + out.x * sin),
    };
  }

  /**
   * On the line from centre to centre, along which a body of separate pieces slides.
   * @param {number} distance
   */
  onLine(distance) {
    const n = Math.min(Math.floor(distance), this.#path.length - 1);
    const { x, y } = this.#field.point(this.#path[n]);
    const into = STEPS[this.#ways[n]];
    const short = distance - n;
    return { x: x - into.x * short, y: y - into.y * short, angle: Math.atan2(into.y, into.x) };
  }

  /** @param {number} n A cell's place in the body. */
  turnsIn(n) {
    return n > 0 && n < this.#ways.length && this.#ways[n] !== this.#ways[n - 1];
  }
}

/**
 * The segments without those that are piled on the tail's cell, which show once they move off it.
 * @param {number[]} segments
 */
function uncoiled(segments) {
  let length = segments.length;
  while (length > 1 && segments[length - 1] === segments[length - 2]) length -= 1;
  return length === segments.length ? segments : segments.slice(0, length);
}

/**
 * The cells that the tail has just left.
 * @param {number[]} cells
 * @param {number[]} before
 * @param {Field} field
 */
function trailOf(cells, before, field) {
  const tail = cells[cells.length - 1];
  const lastFew = before.slice(-1 - LONGEST_GLIDE);
  if (lastFew.includes(tail)) return lastFew.slice(lastFew.indexOf(tail) + 1);
  // The shortest of snakes leave all their cells behind.
  return before.length <= LONGEST_GLIDE && field.wayBetween(before[0], tail) ? before : [];
}

/**
 * @param {number[]} path
 * @param {number[]} before
 */
function glideOf(path, before) {
  const moves = path.slice(0, LONGEST_GLIDE + 1).indexOf(before[0]);
  if (moves >= 0) return moves;
  // The last guess was wrong. The head stops if it went too far, and else takes up its true way.
  return before.includes(path[0]) ? 0 : Math.min(1, path.length - 1);
}
