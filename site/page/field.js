// Sends what is typed in a text field to the game, and brings up a phone's keyboard for it.

import { send } from "./bridge.js";

const WAIT_FOR_FIELD_MS = 2000;

/** @param {HTMLElement} root The element that holds the mirror, and so any field. */
export function listenToFields(root) {
  root.addEventListener("input", ({ target }) => isField(target) && send("text", target.value));
  root.addEventListener("keydown", (event) => {
    // Safari ends a composition before it reports the Enter that did so.
    if (event.keyCode === 229) event.stopPropagation();
  });
  // An iPhone shows its keyboard only for a focus that is given during a tap.
  root.addEventListener("click", ({ target }) => {
    const field = root.querySelector("[type=text]");
    if (!(target instanceof Element) || isField(target)) return;
    if (isField(field)) {
      if (!target.matches("button")) field.focus();
    } else if (target.matches("[data-opens-field]") && navigator.maxTouchPoints) {
      holdKeyboard(root);
    }
  });
}

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement}
 */
export function isField(target) {
  return target instanceof HTMLInputElement && target.type === "text";
}

/**
 * Focuses a stand-in, which keeps the keyboard up until the game has opened the real field.
 * @param {HTMLElement} root
 */
function holdKeyboard(root) {
  const standIn = Object.assign(document.createElement("textarea"), { className: "undrawn" });
  root.append(standIn);
  standIn.focus({ preventScroll: true });
  setTimeout(() => standIn.remove(), WAIT_FOR_FIELD_MS);
}
