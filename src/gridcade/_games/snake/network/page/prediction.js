/**
 * The guest's own snake, a few moves ahead of the host's state: where it will be when a turn
 * that is sent now reaches the host. This is only a guess for drawing, made afresh at every step.
 */

import { OPPOSITE } from "./field.js";

/** @import { Snake, Turn, Way } from "./protocol.js" */
/** @import { Round } from "./round.js" */

const MOST_LEAD = 6;
// The share of a move that needs no lead. A lead is dropped only well below it, to keep it steady.
const UNFELT = 0.25;
// Enough for a U-turn and one more. A longer queue plays turns that the player has forgotten.
const MOST_UNDRAWN = 3;
const MOST_PENDING = 8; // As many as the host keeps.
const SOLID = ["walls", "skin", "poisons"];

/** Guesses where the guest's own snake is by now, to hide the lag. */
export class Prediction {
  #round;
  #snake;
  #lead = 0;
  #lastId;
  /** @type {Turn[]} */
  #pending = [];

  /**
   * @param {Round} round
   * @param {Snake} snake
   */
  constructor(round, snake) {
    this.#round = round;
    this.#snake = snake;
    this.#lastId = snake.taken;
  }

  /**
   * After each step.
   * @param {number} lag From the host's move to its showing here, and back, in milliseconds.
   */
  follow(lag) {
    const moves = lag / this.#round.ms;
    // By one move at a time, so that the snake hurries or lingers and never jumps.
    if (moves > this.#lead + UNFELT && this.#lead < MOST_LEAD) this.#lead += 1;
    else if (moves < this.#lead - 1 + UNFELT / 2) this.#lead -= 1;
    this.#pending = this.#pending.filter((turn) => turn.id > this.#snake.taken);
  }

  /**
   * The turn to send, unless it would change nothing.
   * @param {Way} way
   */
  turn(way) {
    const round = this.#round;
    const last = this.#pending[this.#pending.length - 1];
    const heading = last?.way ?? round.wayOf(this.#snake);
    const isMoving = last !== undefined || !this.#snake.waiting;
    const isBack = way === OPPOSITE[heading] && round.rules.reverse_key === "ignored";
    if (!this.#snake.health || (isMoving && (way === heading || isBack))) return null;
    const drawnStep = round.step + this.#lead;
    const undrawn = this.#pending.filter((turn) => turn.step > drawnStep);
    if (undrawn.length >= MOST_UNDRAWN || this.#pending.length >= MOST_PENDING) return null;
    this.#lastId += 1;
    const turn = { way, id: this.#lastId, step: Math.max(drawnStep, last?.step ?? 0) + 1 };
    this.#pending.push(turn);
    return turn;
  }

  /** The cells to draw, and the way that the head faces, which is that of its next turn. */
  guess() {
    const round = this.#round;
    let { cells, waiting } = this.#snake;
    let way = round.wayOf(this.#snake);
    if (round.result || !this.#snake.health) return { cells, way };
    const turns = [...this.#pending];
    for (let moves = 1; moves <= this.#lead; moves++) {
      if (turns.length && turns[0].step <= round.step + moves) {
        way = turns[0].way;
        waiting = false;
        turns.shift();
      }
      if (waiting) continue;
      const next = round.field.beside(cells[0], way);
      const rest = cells.slice(0, -1);
      if (next === null || rest.includes(next) || this.#isSolid(next, moves)) break;
      cells = [next, ...rest];
    }
    return { cells, way: turns[0]?.way ?? way };
  }

  /**
   * @param {number} cell
   * @param {number} moves From now. By then, the rivals' tails have moved on by as many.
   */
  #isSolid(cell, moves) {
    const { field, things, snakes } = this.#round;
    if (field.obstacles.has(cell) || SOLID.some((kind) => things[kind].has(cell))) return true;
    return snakes.some((rival) => {
      if (rival === this.#snake || !rival.on_field) return false;
      const isMoving = rival.health > 0 && !rival.waiting;
      return (isMoving ? rival.cells.slice(0, -moves) : rival.cells).includes(cell);
    });
  }
}
