// Tells the game of the mouse, of fingers, of the canvas's size, and of whether anyone is looking.

import { on, send } from "./bridge.js";

const LEFT = 1;
const RIGHT = 2;
const MIDDLE = 4;
// A touchpad scrolls in many small steps, and this many pixels of them make one notch of a wheel.
const NOTCH = 50;

/** @param {HTMLCanvasElement} screen */
export function listenForInput(screen) {
  watchSize(screen);
  watchAttention();
  listenToFingers(screen);
  listenToMouse(screen);
  listenToWheel(screen);
  on("full-screen", () => {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen?.();
    change?.catch(() => {}); // A page inside another may not be allowed to.
  });
}

/**
 * Turns CSS pixels into the canvas's.
 * @param {number[]} lengths
 */
function pixels(...lengths) {
  return lengths.map((length) => Math.round(length * devicePixelRatio));
}

/** @param {HTMLCanvasElement} screen */
function watchSize(screen) {
  const report = () => {
    const { width, height } = screen.getBoundingClientRect();
    send("size", ...pixels(width, height), devicePixelRatio);
  };
  // The density changes with the browser's zoom, and when its window goes to another monitor.
  const watchDensity = () => {
    report();
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", watchDensity, { once: true });
  };
  watchDensity();
  new ResizeObserver(report).observe(screen);
}

function watchAttention() {
  addEventListener("blur", () => send("interrupt"));
  document.addEventListener("visibilitychange", () => send("hidden", document.hidden));
}

/** @param {HTMLCanvasElement} screen */
function listenToFingers(screen) {
  if (matchMedia("(pointer: coarse)").matches) send("touch-screen");
  /** @type {(type: "pointerdown" | "pointermove" | "pointerup", kind: string) => void} */
  const report = (type, kind) =>
    screen.addEventListener(type, (event) => {
      const isDown = event.buttons || type === "pointerup"; // A pen can also hover.
      if (event.pointerType === "mouse" || !isDown) return;
      if (type === "pointerdown" && event.isPrimary) send("no-fingers"); // In case a lift was lost.
      send(kind, event.pointerId, ...pixels(event.offsetX, event.offsetY));
    });
  report("pointerdown", "finger-land");
  report("pointermove", "finger-move");
  report("pointerup", "finger-lift");
  screen.addEventListener("pointercancel", () => send("no-fingers"));
}

/** @param {HTMLCanvasElement} screen */
function listenToMouse(screen) {
  let held = 0;
  let last = [0, 0];
  // One handler, because a second button's press and release come as "pointermove".
  /** @param {PointerEvent} event */
  const report = (event) => {
    if (event.pointerType !== "mouse") return;
    const at = pixels(event.offsetX, event.offsetY);
    const by = [at[0] - last[0], at[1] - last[1]];
    const buttons = [LEFT, MIDDLE, RIGHT].map((button) => Boolean(held & button));
    if (by[0] || by[1]) send("mouse-move", at, by, buttons);
    last = at;
    if (event.type === "pointerdown") screen.setPointerCapture(event.pointerId);
    else if (!held) return; // Any press began somewhere else.
    const [pressed, released] = [event.buttons & ~held, held & ~event.buttons];
    if (pressed & LEFT) send("left-press", ...at);
    if (pressed & RIGHT) send("right-press", ...at);
    if (released & LEFT) send("left-release", ...at);
    if (released & RIGHT) send("right-release");
    held = event.buttons;
  };
  screen.addEventListener("pointerdown", report);
  screen.addEventListener("pointermove", report);
  screen.addEventListener("pointerup", report);
  document.documentElement.addEventListener("mouseleave", () => send("mouse-leave"));
  screen.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @param {HTMLCanvasElement} screen */
function listenToWheel(screen) {
  let scrolled = 0;
  screen.addEventListener(
    "wheel",
    (event) => {
      // With Ctrl it is the browser's zoom, and sideways it is the browser's Back.
      if (event.ctrlKey || Math.abs(event.deltaX) >= Math.abs(event.deltaY)) return;
      if (scrolled * event.deltaY < 0) scrolled = 0;
      scrolled += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : NOTCH);
      if (Math.abs(scrolled) < NOTCH) return;
      send("wheel", -Math.sign(scrolled), false);
      scrolled = 0;
    },
    { passive: true },
  );
}
