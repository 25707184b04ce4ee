// Tells the game of controllers. They have no events, so they are polled while one is connected.

import { send } from "./bridge.js";

// In the order of the standard layout. The game has no use for a press on a stick.
const BUTTONS = "a b x y lb rb lt rt select start - - up down left right".split(" ");
const TRIGGERS = ["lt", "rt"];

/** @type {Map<string, number>} The last value of each button and axis of each controller. */
const values = new Map();
let frame = 0;

export function listenForPads() {
  addEventListener("gamepadconnected", poll);
  addEventListener("gamepaddisconnected", () => send("interrupt"));
}

function poll() {
  cancelAnimationFrame(frame);
  const pads = navigator.getGamepads().filter((pad) => pad !== null);
  pads.forEach(report);
  if (pads.length) frame = requestAnimationFrame(poll);
}

/** @type {(pad: Gamepad, number: number) => void} */
function report(pad, number) {
  /** @type {(name: string, value: number) => boolean} */
  const changes = (name, value) => {
    const before = values.get(`${number} ${name}`) ?? 0;
    values.set(`${number} ${name}`, value);
    return value !== before;
  };
  /** @type {(axis: string, value?: number) => void} */
  const tilt = (axis, value = 0) => {
    const rounded = Math.round(value * 10) / 10; // A stick at rest still trembles.
    if (changes(axis, rounded)) send("tilt", number, axis, rounded);
  };
  tilt("x", pad.axes[0]);
  tilt("y", pad.axes[1]);
  pad.buttons.slice(0, BUTTONS.length).forEach(({ pressed, value }, index) => {
    const name = BUTTONS[index];
    if (TRIGGERS.includes(name)) tilt(`pad-${name}`, value);
    else if (name !== "-" && changes(name, Number(pressed)))
      send("key", `pad-${name}`, pressed, number);
  });
}
