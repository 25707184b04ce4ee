/** The still parts of a field: ground, walls and their warnings, portals, shed skin and the frame. */

import { STEPS, WAYS } from "../field.js";
import { measureInCells } from "./camera.js";
import { darker, INK, isLight, lighter, mix, thingColour } from "./colours.js";
import { contextOf, Sketch, sprite, TAU } from "./sketch.js";

/** @import { Round } from "../round.js" */
/** @import { Frame } from "./painter.js" */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Cells */

// So many cells beyond the view are painted too, so that it can scroll a while without more.
const MARGIN = 8;

/** Draws the parts of the field that do not move. */
export class Ground {
  #canvas = document.createElement("canvas");
  /** @type {Cells} */
  #painted = { left: 0, top: 0, right: 0, bottom: 0 };
  /** @type {Round | null} */
  #round = null;
  #size = 0;
  #version = 0;

  /** @param {Frame} frame With its context measuring in pixels. */
  draw({ sketch, scene, view }) {
    const { size, origin, shown } = view;
    const left = Math.floor((shown.x - origin.x) / size);
    const top = Math.floor((shown.y - origin.y) / size);
    const right = Math.ceil((shown.x + shown.width - origin.x) / size);
    const bottom = Math.ceil((shown.y + shown.height - origin.y) / size);
    const old = this.#painted;
    const isCovered =
      left >= old.left && top >= old.top && right <= old.right && bottom <= old.bottom;
    const isSame = this.#round === scene.round && this.#version === scene.groundVersion;
    if (!isCovered || !isSame || this.#size !== size) {
      this.#round = scene.round;
      this.#version = scene.groundVersion;
      this.#size = size;
      this.#painted = {
        left: Math.max(0, left - MARGIN),
        top: Math.max(0, top - MARGIN),
        right: Math.min(scene.round.field.width, right + MARGIN),
        bottom: Math.min(scene.round.field.height, bottom + MARGIN),
      };
      paint(this.#canvas, scene.round, this.#painted, view);
    }
    const corner = this.#painted;
    sketch.context.drawImage(
      this.#canvas,
      origin.x + corner.left * size,
      origin.y + corner.top * size,
    );
  }
}

/**
 * Solid at a wall, and dashed where it wraps. A side that is out of view has none.
 * @param {Frame} frame With its context measuring in pixels.
 */
export function drawBorder({ sketch: { context }, scene, view }) {
  const { field, look } = scene.round;
  const { origin, size, border } = view;
  context.strokeStyle = look.border_colour;
  context.lineCap = "butt";
  context.lineJoin = "round";
  context.lineWidth = field.wraps ? border / 2 : border;
  context.setLineDash(field.wraps ? [size / 2, size / 2] : []);
  const width = field.width * size + border;
  const height = field.height * size + border;
  context.strokeRect(origin.x - border / 2, origin.y - border / 2, width, height);
  context.setLineDash([]);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Round} round
 * @param {Cells} cells
 * @param {Frame["view"]} view
 */
function paint(canvas, { field, look, things }, { left, top, right, bottom }, { size, isWhole }) {
  // A plain ground would not be seen to scroll.
  const isChequered = look.checkered || !isWhole;
  canvas.width = (right - left) * size;
  canvas.height = (bottom - top) * size;
  const context = contextOf(canvas);
  const sketch = new Sketch(context);
  const ground = look.ground_colour;
  const chequer = isLight(ground) ? darker(ground, 0.04) : lighter(ground, 0.04);
  context.fillStyle = ground;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = chequer;
  measureInCells(context, { origin: { x: -left * size, y: -top * size }, size });

  /** @type {(cell: number) => boolean} */
  const isWall = (cell) => field.obstacles.has(cell) || things.walls.has(cell);
  /** @type {(x: number, y: number, isAlike: (cell: number) => boolean) => boolean[]} */
  const joinsOf = (x, y, isAlike) =>
    WAYS.map((way) => ({ x: x + STEPS[way].x, y: y + STEPS[way].y })).map(
      (at) => at.x >= 0 && at.x < field.width && isAlike(at.y * field.width + at.x),
    );
  /** @type {(image: HTMLCanvasElement, x: number, y: number) => void} */
  const lay = (image, x, y) => context.drawImage(image, x - 0.5, y - 0.5, 1, 1);
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const cell = y * field.width + x;
      if (isChequered && (x + y) % 2) context.fillRect(x - 0.5, y - 0.5, 1, 1);
      if (isWall(cell)) {
        lay(wall(joinsOf(x, y, isWall), size, look.obstacle_colour), x, y);
      } else if (things.skin.has(cell)) {
        const joins = joinsOf(x, y, (other) => things.skin.has(other));
        lay(skin(joins, size, look.skin_colour), x, y);
      } else if (things.closing.has(cell)) {
        lay(stripes("closing", size, ground), x, y);
      } else if (things.hazards?.has(cell)) {
        lay(stripes("hazards", size, ground), x, y);
      }
    }
  }
  field.portals.forEach(({ ends, colour }, number) => {
    for (const end of ends.filter((cell) => !isWall(cell))) {
      sketch.placed(field.point(end), 0, () => drawPortal(sketch, colour, number + 1));
    }
  });
}

/**
 * A sprite that keeps within its own cell, so that it joins up with its neighbours.
 * @type {typeof sprite}
 */
function tile(name, size, draw) {
  return sprite(name, size, draw, 1);
}

/** @type {(joins: boolean[], size: number, colour: string) => HTMLCanvasElement} */
function wall(joins, size, colour) {
  return tile(`wall ${joins} ${colour}`, size, (sketch) => {
    // A side that joins runs on past the tile, which takes its rounded corners out of sight.
    const [top, right, bottom, left] = joins.map((isJoined) => (isJoined ? 1 : 0.5));
    const face = bottom === 1 ? bottom : 0.3;
    sketch.box(darker(colour, 0.38), [-left, -top, right, bottom], 0.2);
    sketch.box(lighter(colour, 0.2), [-left, -top, right, face], 0.2);
    sketch.box(colour, [-left, -top + 0.06, right, face], 0.2);
  });
}

/** @type {(joins: boolean[], size: number, colour: string) => HTMLCanvasElement} */
function skin(joins, size, colour) {
  return tile(`skin ${joins} ${colour}`, size, (sketch) => {
    const arms = WAYS.filter((_, n) => joins[n]).flatMap((w) => [STEPS[w].x, STEPS[w].y, 0, 0]);
    sketch.stroke(darker(colour, 0.35), [0, 0, ...arms, 0.001, 0], 0.84);
    sketch.stroke(colour, [0, 0, ...arms, 0.001, 0], 0.72);
    const [isJoinedAbove, , isJoinedBelow] = joins;
    sketch.context.rotate(isJoinedAbove || isJoinedBelow ? TAU / 4 : 0);
    for (const x of [-0.2, 0.2]) {
      sketch.stroke(mix(colour, INK, 0.3), [x + 0.06, -0.2, x - 0.08, 0, x + 0.06, 0.2], 0.055);
    }
  });
}

/** @type {(kind: string, size: number, ground: string) => HTMLCanvasElement} */
function stripes(kind, size, ground) {
  return tile(`stripes ${kind} ${ground}`, size, (sketch) => {
    const colour = thingColour(kind, ground);
    sketch.box(mix(ground, colour, 0.12), [-1, -1, 1, 1]);
    for (const x of [-1, 0, 1])
      sketch.stroke(mix(ground, colour, 0.6), [x - 1, 1, x + 1, -1], 0.26);
  });
}

/**
 * The two of a pair have the same colour, and the same number of pips.
 * @type {(sketch: Sketch, colour: string, pips: number) => void}
 */
function drawPortal(sketch, colour, pips) {
  sketch.disc(colour, 0, 0, 0.5);
  sketch.disc(darker(colour, 0.75), 0, 0, 0.38);
  const away = pips > 1 ? 0.2 : 0;
  for (let n = 0; n < pips; n++) {
    const angle = (n * TAU) / pips;
    sketch.disc(lighter(colour, 0.5), away * Math.cos(angle), away * Math.sin(angle), 0.09);
  }
}
