/** One frame of a round, from the ground up. */

import { drawBursts } from "./bursts.js";
import { Camera, measureInCells } from "./camera.js";
import { Darkness, isDark } from "./darkness.js";
import { drawBorder, Ground } from "./ground.js";
import { drawItems, itemsOf } from "./items.js";
import { drawArrows, drawSigns } from "./signs.js";
import { contextOf, Sketch } from "./sketch.js";
import { drawSnakes, headOf } from "./snakes.js";

/** @import { Scene } from "../scene.js" */
/** @import { View } from "./camera.js" */

/**
 * @typedef {object} Frame
 * @property {Sketch} sketch
 * @property {Scene} scene
 * @property {View} view
 * @property {number} now
 * @property {number} progress Through the last step, from 0 to 1.
 * @property {boolean} isCalm Whether the guest has asked for reduced motion.
 */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Draws a scene on the canvas, one frame at a time. */
export class Painter {
  #canvas;
  #camera = new Camera();
  #ground = new Ground();
  #darkness = new Darkness();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /**
   * @param {Scene} scene
   * @param {number} now
   */
  draw(scene, now) {
    const canvas = this.#canvas;
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (!width || !height) return;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });

    const { round } = scene;
    const isCalm = reducedMotion.matches;
    const progress = isCalm ? 1 : scene.progress(now);
    const followed = round.isPlaying && !round.result ? round.mine : undefined;
    const head = followed ? headOf(scene, round.snakes.indexOf(followed), progress) : null;
    const view = this.#camera.view(canvas, round.field, head, now, isCalm);
    const context = contextOf(canvas);
    const frame = { sketch: new Sketch(context), scene, view, now, progress, isCalm };

    context.clearRect(0, 0, width, height);
    context.save();
    clipTo(context, view, view.border);
    drawBorder(frame);
    clipTo(context, view, 0);
    this.#drawField(frame);
    context.restore();
  }

  /** @param {Frame} frame */
  #drawField(frame) {
    const { sketch, scene, view } = frame;
    const items = itemsOf(frame);
    this.#ground.draw(frame);
    measureInCells(sketch.context, view);
    drawItems(frame, items);
    drawSnakes(frame);
    sketch.context.resetTransform();
    if (!frame.isCalm) drawBursts(frame);
    if (isDark(scene.round)) this.#darkness.draw(frame, items);
    sketch.context.resetTransform();
    if (!view.isWhole) drawArrows(frame, items);
    drawSigns(frame);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {number} margin
 */
function clipTo(context, { shown: { x, y, width, height } }, margin) {
  context.beginPath();
  context.rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
  context.clip();
}
