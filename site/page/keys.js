// Tells the game of keys, named by position so that WASD is in one place on every layout.

import { on, send } from "./bridge.js";

/** @type {Record<string, string>} */
const NAMED = {
  Numpad8: "up",
  Numpad2: "down",
  Numpad4: "left",
  Numpad6: "right",
  NumpadEnter: "enter",
  NumpadSubtract: "-",
  NumpadAdd: "=",
  Escape: "esc",
  PageUp: "pgup",
  PageDown: "pgdn",
  BracketLeft: "[",
  BracketRight: "]",
  Minus: "-",
  Equal: "=",
  Slash: "/",
  Comma: ",",
  Period: ".",
  Semicolon: ";",
  Quote: "'",
};
const SAME_NAME =
  /^(?:Key|Digit|Arrow)(.+)|^(F\d+|Enter|Space|Backspace|Tab|Home|End|Insert|Delete)$/;

/** @type {string[]} Keys such as Tab and F5, while the game's screen has no use for them. */
let browserKeys = ["tab"];
/** @type {Map<string, string>} The names of the keys that are down, by their codes. */
const held = new Map();

export function listenForKeys() {
  on("browser-keys", (keys) => {
    browserKeys = keys;
  });
  addEventListener("keydown", (event) => {
    const name = nameOf(event);
    if (!name || browserKeys.includes(name) || isForElement(event, name)) return;
    event.preventDefault();
    if (event.repeat) return; // The game repeats keys at its own pace.
    held.set(event.code, name);
    // F11 itself is left to the browser, which has a full screen of its own.
    send("key", event.altKey && name === "enter" ? "f11" : name, true);
  });
  addEventListener("keyup", (event) => {
    for (const [code, name] of held) {
      // A Mac reports no other key's release while Command is down.
      if (code !== event.code && event.key !== "Meta") continue;
      held.delete(code);
      send("key", name, false);
    }
  });
}

/**
 * Returns the game's name for a key, or nothing for a modifier or a shortcut of the browser's.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const match = SAME_NAME.exec(event.code);
  const name = NAMED[event.code] ?? (match?.[1] ?? match?.[2])?.toLowerCase();
  if (event.altKey) return name === "enter" ? name : undefined;
  if (event.ctrlKey || event.metaKey) {
    // By letter where there is one, or a German keyboard would swap undo and redo.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : name;
    if (event.shiftKey) return letter === "z" ? "ctrl-y" : undefined;
    return letter && "syz".includes(letter) ? `ctrl-${letter}` : undefined;
  }
  // Shift-Tab always leads out of the game.
  if (event.shiftKey && /^(tab|insert|f\d+)$/.test(name ?? "")) return undefined;
  return event.key === "?" || (event.shiftKey && name === "/") ? "?" : name;
}

/**
 * Whether the element with the focus, such as a text field or a button, has a use for the key.
 * @param {KeyboardEvent} event
 * @param {string} name
 */
function isForElement({ target, isComposing }, name) {
  if (isComposing) return true;
  if (!(target instanceof Element)) return false;
  if (target.matches("input:not([type=range]), textarea")) return !["enter", "esc"].includes(name);
  // Once Shift-Tab has led to the page's own controls, Tab goes on through them.
  if (target.closest("#mirror"))
    return name === "tab" && target.matches(":is(button, input):not([data-follows])");
  return target.matches("button, a");
}
