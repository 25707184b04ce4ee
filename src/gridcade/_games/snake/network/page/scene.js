/** A round as it is shown: its steps evenly spaced, the guest's snake ahead, and its recent past. */

import { Figure } from "./figure.js";
import { Prediction } from "./prediction.js";

/** @import { GameEvent, Result, Step, Things, Way } from "./protocol.js" */
/** @import { Round } from "./round.js" */

/**
 * @typedef {object} News
 * @property {GameEvent} event
 * @property {number} time
 * @property {number} step
 * @property {number} cell Where it happened.
 */

// Steps that came in a bunch are shown this share of a move apart, so the page slowly catches up.
const LEAST_GAP = 0.9;
const MOST_WAITING = 2;
const SMOOTHING = 0.1;
const NEWS_MS = 3000;
const GROUND = ["walls", "closing", "skin", "hazards"];

/** Plays the host's steps at an even pace, and keeps what the painter needs. */
export class Scene {
  /** @type {News[]} */
  news = [];
  /** @type {GameEvent[]} Of the last step. */
  events = [];
  /** @type {Map<number, number>} When each new thing appeared, by its cell. */
  appeared = new Map();
  /** Goes up whenever the ground has to be painted again. */
  groundVersion = 0;
  /** @type {{step: Step, cameAt: number}[]} */
  #waiting = [];
  #steppedAt = -Infinity;
  /** From a step's coming to its showing, which adds to the lag. */
  #usualWait = 0;
  #prediction;
  #link;

  /**
   * @param {Round} round
   * @param {{roundTrip: number}} link
   */
  constructor(round, link) {
    this.round = round;
    this.#link = link;
    this.#prediction = round.mine && new Prediction(round, round.mine);
    this.figures = round.snakes.map(
      (snake) => new Figure(round.field, snake.cells, round.wayOf(snake)),
    );
  }

  /**
   * @param {Step} step
   * @param {number} now
   */
  receive(step, now) {
    this.#waiting.push({ step, cameAt: now });
    // A hidden page draws no frames, and must not fall behind for that.
    while (this.#waiting.length > MOST_WAITING) this.#showNext(now);
  }

  /** @param {number} now */
  update(now) {
    if (!this.#waiting.length) return;
    const due = Math.max(this.#waiting[0].cameAt, this.#steppedAt + LEAST_GAP * this.round.ms);
    if (due <= now) this.#showNext(due);
  }

  /**
   * @param {Result} result
   * @param {number} now
   */
  finish(result, now) {
    this.round.result = result;
    while (this.#waiting.length) this.#showNext(now);
    const { mine, snakes, field } = this.round;
    const own = mine && this.figures[snakes.indexOf(mine)];
    // The round may have ended with the guest's snake still drawn ahead.
    if (mine && own?.cells !== mine.cells) {
      this.figures[snakes.indexOf(mine)] = new Figure(field, mine.cells, this.round.wayOf(mine));
    }
  }

  /**
   * The turn to send, if there is one. The head shows it at once.
   * @param {Way} way
   */
  steer(way) {
    const { mine, snakes, result } = this.round;
    if (!mine || !this.#prediction || result) return null;
    const turn = this.#prediction.turn(way);
    this.figures[snakes.indexOf(mine)].way = this.#prediction.guess().way;
    return turn;
  }

  /**
   * How far the last step has got on its way, from 0 to 1.
   * @param {number} now
   */
  progress(now) {
    return Math.min(1, Math.max(0, (now - this.#steppedAt) / this.round.ms));
  }

  /**
   * The latest news of this kind about a snake.
   * @param {GameEvent["kind"]} kind
   * @param {number} [snake] Any, if left out.
   */
  latest(kind, snake) {
    return this.news
      .filter(({ event }) => event.kind === kind)
      .filter(({ event }) => snake === undefined || ("snake" in event && event.snake === snake))
      .pop();
  }

  /** @param {number} time */
  #showNext(time) {
    const { step, cameAt } = this.#waiting[0];
    const { round } = this;
    this.#waiting.shift();
    this.#steppedAt = time;
    const oldHeads = round.snakes.map((snake) => snake.cells[0]);
    round.follow(step);
    this.#usualWait += SMOOTHING * (time - cameAt - this.#usualWait);
    this.#prediction?.follow(this.#link.roundTrip + this.#usualWait);
    this.figures = round.snakes.map((snake, index) => {
      const guess = snake === round.mine ? this.#prediction?.guess() : undefined;
      const change = step.snakes?.find((each) => each.snake === index);
      const before = change?.cells || change?.reversed ? undefined : this.figures[index].cells;
      const way = guess?.way ?? round.wayOf(snake);
      return new Figure(round.field, guess?.cells ?? snake.cells, way, before);
    });
    this.#noteEvents(step.events ?? [], oldHeads, time);
    this.#noteThings(step.add ?? {}, step.remove ?? {}, time);
    if (step.bonus) this.appeared.set(step.bonus.cell, time);
  }

  /**
   * @param {GameEvent[]} events
   * @param {number[]} oldHeads
   * @param {number} time
   */
  #noteEvents(events, oldHeads, time) {
    const { snakes, step } = this.round;
    this.events = events;
    this.news = this.news.filter((news) => time - news.time < NEWS_MS);
    for (const event of events) {
      if ("cell" in event) {
        this.news.push({ event, time, step, cell: event.cell });
      } else if ("snake" in event) {
        // A snake may be back at its start by now, and its crash must show where it happened.
        const isCrash = event.kind === "hit" || event.kind === "died";
        const cell = isCrash ? oldHeads[event.snake] : snakes[event.snake].cells[0];
        this.news.push({ event, time, step, cell });
      }
    }
  }

  /**
   * @param {Things} added
   * @param {Things} removed
   * @param {number} time
   */
  #noteThings(added, removed, time) {
    if (GROUND.some((kind) => kind in added || kind in removed)) this.groundVersion += 1;
    for (const cell of Object.values(removed).flat()) this.appeared.delete(cell);
    for (const cell of Object.values(added).flat()) this.appeared.set(cell, time);
    for (const event of this.events) {
      if (event.kind === "slid") this.appeared.delete(event.end);
    }
  }
}
