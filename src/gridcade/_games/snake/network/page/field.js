/** Where cells lie, and which lie next to which. */

/** @import { Snapshot, Way } from "./protocol.js" */
/** @typedef {{x: number, y: number}} Point */

/** @type {Record<Way, Point>} */
export const STEPS = {
  u: { x: 0, y: -1 },
  r: { x: 1, y: 0 },
  d: { x: 0, y: 1 },
  l: { x: -1, y: 0 },
};
/** @type {Way[]} */
export const WAYS = ["u", "r", "d", "l"];
/** @type {Record<Way, Way>} */
export const OPPOSITE = { u: "d", r: "l", d: "u", l: "r" };

/** The field's geometry: its size, edges and portals. */
export class Field {
  /** @type {Map<number, number>} */
  #twins = new Map();

  /** @param {Snapshot} snapshot */
  constructor({ rules, obstacles, portals }) {
    this.width = rules.width;
    this.height = rules.height;
    this.wraps = rules.edge === "wrap";
    this.obstacles = new Set(obstacles);
    this.portals = portals;
    for (const { ends } of portals) this.#twins.set(ends[0], ends[1]).set(ends[1], ends[0]);
  }

  /** @param {number} cell */
  point(cell) {
    return { x: cell % this.width, y: Math.floor(cell / this.width) };
  }

  /**
   * The next cell that way, across an edge that wraps and through any portal. Null is the wall.
   * @param {number} cell
   * @param {Way} way
   */
  beside(cell, way) {
    let next = this.#neighbour(cell, way);
    // One portal may lead straight into another, but none is passed twice.
    for (let passed = 0; next !== null && passed <= this.#twins.size; passed++) {
      const twin = this.#twins.get(next);
      if (twin === undefined) return next;
      next = this.#neighbour(twin, way);
    }
    return null;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  wayBetween(start, end) {
    return WAYS.find((way) => this.beside(start, way) === end);
  }

  /**
   * The place itself; and if the edges wrap, its copies that lie within `reach` of the field.
   * @param {Point} at
   * @param {number} reach
   */
  copies(at, reach) {
    if (!this.wraps) return [at];
    /** @type {(place: number, side: number) => number[]} */
    const along = (place, side) =>
      [place - side, place, place + side].filter((p) => p > -0.5 - reach && p < side - 0.5 + reach);
    return along(at.x, this.width).flatMap((x) => along(at.y, this.height).map((y) => ({ x, y })));
  }

  /**
   * @param {number} cell
   * @param {Way} way
   */
  #neighbour(cell, way) {
    const { width, height } = this;
    const from = this.point(cell);
    const x = from.x + STEPS[way].x;
    const y = from.y + STEPS[way].y;
    if (this.wraps) return ((y + height) % height) * width + ((x + width) % width);
    return x < 0 || y < 0 || x >= width || y >= height ? null : y * width + x;
  }
}
