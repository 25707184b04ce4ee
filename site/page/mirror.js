// Lays real, unseen elements over the canvas for assistive tools. `_browser/mirror.py` lists them.

import { on, send } from "./bridge.js";
import { isEditing } from "./editor.js";
import { isField, listenToFields } from "./field.js";

/** @typedef {[x: number, y: number, width: number, height: number]} Rect */
/** @typedef {Record<string, string>} Attributes */
/** @typedef {[tag: string, text: string, Attributes | null, Rect | null, Part[], key: string]} Part */
/**
 * @typedef {object} State
 * @property {number} screen
 * @property {string} title
 * @property {string} language
 * @property {[width: number, height: number]} size
 * @property {Part[]} elements
 * @property {string} focus
 * @property {string[]} live
 */

// A click this soon after a finger or a mouse button was lifted is that same press.
const SAME_PRESS_MS = 700;

const root = document.createElement("main");
const content = document.createElement("div");
const liveRegions = [0, 1, 2].map(() => document.createElement("p"));
/** @type {WeakMap<Element, { name: string, key: string, attributes: Attributes }>} */
const made = new WeakMap();
/** @type {State | undefined} */
let state;
let isFollowing = false;

/** @param {HTMLCanvasElement} screen */
export function mirror(screen) {
  root.id = "mirror";
  for (const region of liveRegions) region.setAttribute("role", "status");
  root.append(content, ...liveRegions);
  screen.setAttribute("aria-hidden", "true");
  screen.after(root);
  new ResizeObserver(() => {
    const { x, y, width, height } = screen.getBoundingClientRect();
    root.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  }).observe(screen);
  on("mirror", show);
  passPointerTo(screen);
  listenForKeys();
  listenToFields(root);
  root.addEventListener("focusin", ({ target }) => isFollowing || report("focus-on", target));
  root.addEventListener("input", ({ target }) => {
    if (isSlider(target)) report("slide", target, target.valueAsNumber / 100);
  });
}

/** @param {State} next */
function show(next) {
  const last = state;
  const hadFocus = content.contains(document.activeElement);
  state = next;
  document.title = next.title;
  document.documentElement.lang = next.language;
  if (next.screen !== last?.screen) content.replaceChildren();
  update(content, next.elements, [0, 0, ...next.size]);
  liveRegions.forEach((region, index) => {
    if (region.textContent !== next.live[index]) region.textContent = next.live[index];
  });
  const lostFocus = hadFocus && !content.contains(document.activeElement);
  if (next.screen !== last?.screen || next.focus !== last.focus || lostFocus) followFocus();
}

/**
 * Makes the children of `parent` match `parts`. Elements are reused, so a reader keeps its place.
 * @param {HTMLElement} parent
 * @param {Part[]} parts
 * @param {Rect} whole The canvas, which the elements' places are shares of.
 */
function update(parent, parts, whole) {
  let unnamed = 0;
  const names = parts.map(([tag, , , , , key]) => `${tag} ${key || unnamed++}`);
  const old = new Map([...parent.children].map((child) => [made.get(child)?.name, child]));
  for (const [name, child] of old) if (!names.includes(name ?? "")) child.remove();
  parts.forEach(([tag, text, given, rect, children, key], index) => {
    const [name, attributes] = [names[index], given ?? {}];
    const element = /** @type {HTMLElement} */ (old.get(name) ?? document.createElement(tag));
    const before = made.get(element)?.attributes ?? {};
    made.set(element, { name, key, attributes });
    for (const gone in before) if (!(gone in attributes)) element.removeAttribute(gone);
    for (const [attribute, value] of Object.entries(attributes)) {
      if (value === before[attribute]) continue;
      element.setAttribute(attribute, value);
      if (attribute === "value" && isSlider(element)) element.value = value;
    }
    if (children.length || element.children.length) update(element, children, whole);
    if (!children.length && element.textContent !== text) element.textContent = text;
    element.toggleAttribute("data-follows", hasGamesFocus(element));
    element.className = rect ? "drawn" : children.length ? "" : "undrawn";
    const shares = rect?.map((length, n) => `${(100 * length) / whole[2 + (n % 2)]}%`) ?? [];
    const [left = "", top = "", width = "", height = ""] = shares;
    Object.assign(element.style, { left, top, width, height });
    const there = parent.children[index] ?? null;
    if (there !== element) parent.insertBefore(element, there);
  });
}

/** Gives the focus to the game's focused control, or else to the dialog, the board or the title. */
function followFocus() {
  if (isEditing()) return;
  const target = /** @type {HTMLElement | null} */ (
    [...content.querySelectorAll("button, input")].find(hasGamesFocus) ??
      content.querySelector("[role=dialog], [role=application]") ??
      content.querySelector("h1")
  );
  if (target && target.tabIndex < 0) target.tabIndex = -1;
  isFollowing = true;
  target?.focus({ preventScroll: !isField(target) }); // A field must clear the keyboard.
  if (isField(target)) target.setSelectionRange(target.value.length, target.value.length);
  isFollowing = false;
}

/**
 * Passes fingers and the mouse on to the canvas. Any other click comes from an assistive tool.
 * @param {HTMLCanvasElement} screen
 */
function passPointerTo(screen) {
  let liftedAt = -Infinity;
  /** @param {Event} event */
  const isDrawn = ({ target }) => !(target instanceof Element && target.matches(".undrawn"));
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel", "wheel"]) {
    const pass = (/** @type {Event} */ event) => {
      if (!isDrawn(event) || isField(event.target)) return;
      event.stopPropagation();
      const copy = new (event instanceof WheelEvent ? WheelEvent : PointerEvent)(type, event);
      if (!screen.dispatchEvent(copy)) event.preventDefault();
    };
    root.addEventListener(type, pass, { passive: false });
  }
  // The game moves a slider under a finger, so the browser must not move it too.
  for (const type of ["touchstart", "touchmove", "touchend"]) {
    root.addEventListener(type, (event) => isSlider(event.target) && event.preventDefault());
  }
  // A press leaves the focus where the game has it. Only a field has use for a menu.
  for (const element of [root, screen]) {
    for (const type of ["mousedown", "contextmenu"]) {
      element.addEventListener(type, (event) => isField(event.target) || event.preventDefault());
    }
  }
  const noteLift = (/** @type {Event} */ event) => {
    liftedAt = event.type === "pointerup" && isDrawn(event) ? event.timeStamp : -Infinity;
  };
  for (const type of ["pointerup", "keydown"]) addEventListener(type, noteLift, true);
  root.addEventListener("click", (event) => {
    const isSamePress = event.isTrusted && event.timeStamp - liftedAt < SAME_PRESS_MS;
    if (!isSamePress) report("activate", event.target);
  });
}

/** Lets a key work either the game or the focused element, and never both. */
function listenForKeys() {
  root.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isButton = target instanceof HTMLButtonElement;
    const works = isButton ? /^(Enter| )$/ : /^(Arrow|Page|Home|End)/;
    if (!((isButton || isSlider(target)) && works.test(key))) return;
    if (hasGamesFocus(target)) event.preventDefault();
    else event.stopPropagation();
  });
  // A button is clicked when Space is released on it, even if the game took the press.
  root.addEventListener("keyup", (event) => hasGamesFocus(event.target) && event.preventDefault());
}

/** @type {(kind: string, target: EventTarget | null, ...data: unknown[]) => void} */
function report(kind, target, ...data) {
  const key = keyOf(target);
  if (key) send(kind, state?.screen, key, ...data);
}

/** @param {EventTarget | null} target */
function keyOf(target) {
  return target instanceof Element ? made.get(target)?.key : undefined;
}

/** @param {EventTarget | null} target */
function hasGamesFocus(target) {
  return Boolean(state?.focus) && keyOf(target) === state?.focus;
}

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement}
 */
function isSlider(target) {
  return target instanceof HTMLInputElement && target.type === "range";
}
