/** Finding and making elements. Text only ever becomes a text node, so a name cannot be markup. */

import { darker } from "../draw/colours.js";
import { contextOf, Sketch } from "../draw/sketch.js";
import { drawFace, drawMark, drawSkull } from "../draw/snake-art.js";
import { tr } from "../language.js";

/** @import { Entrant } from "../protocol.js" */

const PORTRAIT = { width: 156, height: 60, cell: 52 };

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * Leaves it alone if it already says so, or a screen reader would say it again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A row in a list of snakes, in its colour.
 * @param {Entrant} entrant
 * @param {boolean} isOwn
 * @param {Node[]} children
 */
export function rowOf(entrant, isOwn, ...children) {
  const row = make("li", isOwn ? "own" : "", portraitOf(entrant), ...children);
  row.style.setProperty("--colour", entrant.colour);
  return row;
}

/**
 * @param {string} name
 * @param {boolean} isOwn
 */
export function nameTag(name, isOwn) {
  const you = isOwn ? [make("span", "you", tr("you"))] : [];
  // Only the words may be cut short, as the number is what tells "Bot 1" from "Bot 2".
  const words = name.replace(/ \d{1,2}$/, "");
  const parts = [make("span", "words", words), make("span", "number", name.slice(words.length))];
  return make("span", "name", make("bdi", "", ...parts), ...you);
}

/**
 * A short snake, so that it is known by its pattern as well as by its colour.
 * @param {Entrant} entrant
 */
function portraitOf({ colour, pattern }) {
  const { width, height, cell } = PORTRAIT;
  const canvas = Object.assign(make("canvas", "portrait"), { width, height, ariaHidden: "true" });
  const sketch = new Sketch(contextOf(canvas));
  sketch.context.setTransform(cell, 0, 0, cell, width - 0.6 * cell, height / 2);
  sketch.stroke(darker(colour, 0.3), [-2, 0, 0, 0], 0.74);
  drawSkull(sketch, darker(colour, 0.3), 0);
  sketch.stroke(colour, [-2, 0, 0, 0], 0.63);
  drawSkull(sketch, colour, -0.055);
  drawFace(sketch, colour, "calm", true);
  for (const x of [-1.75, -0.95]) {
    sketch.placed({ x, y: 0 }, 0, () => drawMark(sketch, pattern, colour));
  }
  return canvas;
}
