/** Which part of the field shows, and where on the canvas. */

/** @import { Field, Point } from "../field.js" */

/**
 * All in the screen's own pixels.
 * @typedef {object} View
 * @property {number} size Of a cell.
 * @property {number} pixel How many make one CSS pixel.
 * @property {number} border The frame's thickness.
 * @property {Point} origin Where the field's top left corner lies, maybe off the canvas.
 * @property {{x: number, y: number, width: number, height: number}} shown
 * @property {boolean} isWhole
 */

// In CSS pixels. With cells smaller than the least, the view keeps to the guest's head.
const LEAST_CELL = 8;
const CLOSE_CELL = 11;
const MOST_CELL = 56;
const BORDER = 4;
const PAN_MS = 250;

/** Maps cells to the canvas, and follows the guest's head on a large field. */
export class Camera {
  /** @type {Point | null} */
  #lookedAt = null;
  #jump = { x: 0, y: 0, time: -Infinity };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Field} field
   * @param {Point | null} head With none to keep to, the whole field shows.
   * @param {number} now
   * @param {boolean} isCalm
   * @returns {View}
   */
  view(canvas, field, head, now, isCalm) {
    const pixel = canvas.width / canvas.clientWidth;
    const border = Math.round(BORDER * pixel);
    const room = { x: canvas.width - 2 * border, y: canvas.height - 2 * border };
    const fitting = Math.min(room.x / field.width, room.y / field.height, MOST_CELL * pixel);
    const isWhole = head === null || fitting >= LEAST_CELL * pixel;
    const size = Math.max(1, Math.floor(isWhole ? fitting : CLOSE_CELL * pixel));
    const width = Math.min(room.x, field.width * size);
    const height = Math.min(room.y, field.height * size);
    const x = Math.floor((canvas.width - width) / 2);
    const y = Math.floor((canvas.height - height) / 2);
    const centre = head && !isCalm ? this.#panned(head, now) : (head ?? { x: 0, y: 0 });
    /** @type {(at: number, cells: number, length: number) => number} */
    const scrolled = (at, cells, length) =>
      Math.round(Math.max(0, Math.min((at + 0.5) * size - length / 2, cells * size - length)));
    const origin = {
      x: x - scrolled(centre.x, field.width, width),
      y: y - scrolled(centre.y, field.height, height),
    };
    return { size, pixel, border, origin, shown: { x, y, width, height }, isWhole };
  }

  /**
   * When the head jumps, the view pans after it so that the player can follow.
   * @param {Point} head
   * @param {number} now
   */
  #panned(head, now) {
    const last = this.#lookedAt ?? head;
    this.#lookedAt = head;
    if (Math.hypot(head.x - last.x, head.y - last.y) > 2) {
      this.#jump = { x: last.x - head.x, y: last.y - head.y, time: now };
    }
    const rest = Math.max(0, 1 - (now - this.#jump.time) / PAN_MS) ** 3;
    return { x: head.x + this.#jump.x * rest, y: head.y + this.#jump.y * rest };
  }
}

/**
 * Where a place on the field lies on the canvas.
 * @param {View} view
 * @param {Point} at
 */
export function onCanvas({ origin, size }, at) {
  return { x: origin.x + (at.x + 0.5) * size, y: origin.y + (at.y + 0.5) * size };
}

/**
 * Has a context measure in cells, with (0, 0) at the centre of the field's first.
 * @param {CanvasRenderingContext2D} context
 * @param {Pick<View, "origin" | "size">} view
 */
export function measureInCells(context, { origin, size }) {
  context.setTransform(size, 0, 0, size, origin.x + size / 2, origin.y + size / 2);
}
