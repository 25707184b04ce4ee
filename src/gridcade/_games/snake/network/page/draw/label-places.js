/** Finds places for the words on the field, such as names, that hide no piece. */

/** @import { Point } from "../field.js" */
/** @import { Frame } from "./painter.js" */

// The sides of a head on which a label may be, the best first.
const SIDES = [0, -1, 1]
  .flatMap((x) => [-1, 1, 0].map((y) => ({ x, y })))
  .filter((s) => s.x || s.y);
const REACH = 2; // The most cells by which a label moves away from its head to find room.

/** Hands out empty parts of the field during one frame, each of them once. */
export class LabelPlaces {
  #frame;
  /** @type {Set<number> | undefined} The cells with a piece or a label on them. */
  #taken;

  /** @param {Frame} frame */
  constructor(frame) {
    this.#frame = frame;
  }

  /**
   * The centre for a label, or null if there is no room nearby. All is in pixels.
   * @param {Point} head
   * @param {Point} half Half of the label's width and height.
   * @param {number} gap The least distance from the centre of the head.
   */
  near(head, half, gap) {
    this.#taken ??= this.#pieces();
    const taken = this.#taken;
    for (let further = 0; further <= REACH; further += 0.5) {
      const away = gap + 1 + further * this.#frame.view.size;
      for (const side of SIDES) {
        const at = { x: head.x + side.x * (away + half.x), y: head.y + side.y * (away + half.y) };
        const cells = this.#cellsUnder(at, half);
        if (!cells || cells.some((cell) => taken.has(cell))) continue;
        for (const cell of cells) taken.add(cell);
        return at;
      }
    }
    return null;
  }

  #pieces() {
    const { round, figures } = this.#frame.scene;
    return new Set([
      ...round.field.obstacles,
      ...round.field.portals.flatMap(({ ends }) => ends),
      ...Object.values(round.things).flatMap((cells) => [...cells]),
      ...(round.bonus ? [round.bonus.cell] : []),
      // The guest's own figure may be drawn ahead of where the host has its snake.
      ...round.snakes.flatMap((snake, n) =>
        snake.on_field ? [...snake.cells, ...figures[n].cells] : [],
      ),
    ]);
  }

  /**
   * The cells that a label would touch, or null if some of it would be out of view.
   * @param {Point} at
   * @param {Point} half
   */
  #cellsUnder(at, half) {
    const { scene, view } = this.#frame;
    const { shown, origin, size } = view;
    const [left, right, top, bottom] = [at.x - half.x, at.x + half.x, at.y - half.y, at.y + half.y];
    if (left < shown.x || right > shown.x + shown.width) return null;
    if (top < shown.y || bottom > shown.y + shown.height) return null;
    const cells = [];
    for (let y = Math.floor((top - origin.y) / size); origin.y + y * size < bottom; y++) {
      for (let x = Math.floor((left - origin.x) / size); origin.x + x * size < right; x++) {
        cells.push(y * scene.round.field.width + x);
      }
    }
    return cells;
  }
}
