/** Simple shapes, measured in cells, and a cache of the sprites that are made of them. */

/** @import { Point } from "../field.js" */
/** @typedef {CanvasRenderingContext2D} Context */

export const TAU = 2 * Math.PI;
const MOST_SPRITES = 300;

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  return /** @type {Context} */ (canvas.getContext("2d"));
}

/** Draws simple shapes on a canvas. */
export class Sketch {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  /** @type {(ink: string, x: number, y: number, radius: number) => void} */
  disc(ink, x, y, radius) {
    this.oval(ink, x, y, radius, radius);
  }

  /** @type {(ink: string, x: number, y: number, rx: number, ry: number, tilt?: number) => void} */
  oval(ink, x, y, rx, ry, tilt = 0) {
    this.context.beginPath();
    this.context.ellipse(x, y, rx, ry, tilt, 0, TAU);
    this.#fill(ink);
  }

  /** @type {(ink: string, x: number, y: number, radius: number, width: number) => void} */
  ring(ink, x, y, radius, width) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, TAU);
    this.outline(ink, width);
  }

  /**
   * @param {string} ink
   * @param {number[]} edges Left, top, right and bottom.
   * @param {number} radius Of its corners.
   */
  box(ink, [left, top, right, bottom], radius = 0) {
    const { context } = this;
    context.beginPath();
    context.moveTo((left + right) / 2, top);
    context.arcTo(right, top, right, bottom, radius);
    context.arcTo(right, bottom, left, bottom, radius);
    context.arcTo(left, bottom, left, top, radius);
    context.arcTo(left, top, right, top, radius);
    this.#fill(ink);
  }

  /**
   * @param {string} ink
   * @param {number[]} corners The x and y of each in turn.
   */
  polygon(ink, corners) {
    this.#trace(corners);
    this.#fill(ink);
  }

  /**
   * @param {string} ink
   * @param {number[]} points The x and y of each in turn.
   * @param {number} width
   */
  stroke(ink, points, width) {
    this.#trace(points);
    this.outline(ink, width);
  }

  /**
   * Draws along the context's current path.
   * @param {string} ink
   * @param {number} width
   */
  outline(ink, width) {
    const { context } = this;
    context.strokeStyle = ink;
    context.lineWidth = width;
    context.lineCap = context.lineJoin = "round";
    context.stroke();
  }

  /**
   * Runs `draw` with the origin moved to `at`, and turned.
   * @param {Point} at
   * @param {number} angle
   * @param {() => void} draw
   */
  placed({ x, y }, angle, draw) {
    this.context.save();
    this.context.translate(x, y);
    this.context.rotate(angle);
    draw();
    this.context.restore();
  }

  /**
   * @param {HTMLCanvasElement} image From `sprite`.
   * @param {Point} at
   */
  stamp(image, { x, y }, scale = 1) {
    this.context.drawImage(image, x - scale, y - scale, 2 * scale, 2 * scale);
  }

  /** @param {number[]} points */
  #trace(points) {
    this.context.beginPath();
    for (let n = 0; n < points.length; n += 2) this.context.lineTo(points[n], points[n + 1]);
  }

  /** @param {string} ink */
  #fill(ink) {
    this.context.fillStyle = ink;
    this.context.fill();
  }
}

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/**
 * A square picture, drawn round its centre.
 * @param {string} name Of what `draw` draws, with all that it depends on.
 * @param {number} size Of a cell, in the screen's pixels.
 * @param {(sketch: Sketch) => void} draw
 * @param {number} cells Its width. The usual leaves room for what sticks out of a cell.
 */
export function sprite(name, size, draw, cells = 2) {
  const key = `${name} ${size}`;
  let image = sprites.get(key);
  if (!image) {
    image = document.createElement("canvas");
    image.width = image.height = cells * size;
    const context = contextOf(image);
    context.setTransform(size, 0, 0, size, image.width / 2, image.height / 2);
    draw(new Sketch(context));
    if (sprites.size >= MOST_SPRITES) sprites.clear();
    sprites.set(key, image);
  }
  return image;
}
