/** The state of a round as the host has sent it, kept up to date from its steps. */

import { Field } from "./field.js";

/** @import { Result, Snake, SnakeChange, Snapshot, Step, Way } from "./protocol.js" */

/** One round's snakes, things and rules. */
export class Round {
  /** @type {Result | null} */
  result = null;

  /**
   * @param {Snapshot} snapshot
   * @param {number} guestId
   * @param {number} now
   */
  constructor(snapshot, guestId, now) {
    this.number = snapshot.round;
    this.step = snapshot.step;
    this.ms = snapshot.ms;
    this.startsAt = now + snapshot.starts_in_ms;
    this.winsNeeded = snapshot.wins_needed;
    this.rules = snapshot.rules;
    this.look = snapshot.look;
    this.field = new Field(snapshot);
    this.bonus = snapshot.bonus;
    this.snakes = snapshot.snakes;
    this.ways = snapshot.ways;
    /** @type {Record<string, Set<number>>} */
    this.things = Object.fromEntries(
      Object.entries(snapshot.things).map(([kind, cells]) => [kind, new Set(cells)]),
    );
    /** The guest's own snake. A watcher has none. */
    this.mine = this.snakes.find((snake) => snake.id === guestId);
  }

  /** Whether the guest's snake is alive, or will be again. */
  get isPlaying() {
    return this.mine !== undefined && (this.mine.health > 0 || this.mine.returns !== null);
  }

  /** Whether the rules are Battlesnake's, in which length and energy count, and not the score. */
  get isBattlesnake() {
    return this.rules.mode === "battlesnake";
  }

  /** @param {Snake} snake */
  wayOf(snake) {
    return /** @type {Way} */ (this.ways[this.snakes.indexOf(snake)]);
  }

  /**
   * The whole seconds that are left of the countdown.
   * @param {number} now
   */
  countdown(now) {
    return this.step || this.result ? 0 : Math.max(0, Math.ceil((this.startsAt - now) / 1000));
  }

  /** @param {number} step */
  secondsUntil(step) {
    // Less a little, or a rounding error could show two minutes as 2:01.
    return Math.max(0, Math.ceil(((step - this.step) * this.ms) / 1000 - 0.05));
  }

  /** @param {Step} step */
  follow(step) {
    this.step = step.step;
    this.ways = step.ways;
    this.ms = step.ms ?? this.ms;
    if (step.bonus !== undefined) this.bonus = step.bonus;
    this.snakes.forEach((snake, index) => {
      const change = step.snakes?.find((each) => each.snake === index);
      moveSnake(snake, step.heads[index], change ?? { snake: index });
    });
    for (const [kind, cells] of Object.entries(step.remove ?? {})) {
      for (const cell of cells) this.things[kind]?.delete(cell);
    }
    for (const [kind, cells] of Object.entries(step.add ?? {})) {
      for (const cell of cells) this.things[kind]?.add(cell);
    }
  }
}

/**
 * It gets a new list of cells, as the old one is still being drawn.
 * @param {Snake} snake
 * @param {number | null} head
 * @param {SnakeChange} change
 */
function moveSnake(snake, head, { snake: _, reversed, doubled, ...fields }) {
  Object.assign(snake, fields);
  if (fields.cells) return;
  snake.cells = (head === null ? snake.cells : [head, ...snake.cells]).slice(0, snake.length);
  if (doubled) snake.cells[snake.length - 1] = snake.cells[snake.length - 2];
  if (reversed) snake.cells.reverse();
}
