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
    if (!(target instanceof HTMLElement) || target.matches("input")) return;
    if (isField(field)) {
      if (!target.matches("button")) field.focus();
    } else if (target.matches("[data-opens-field]") && navigator.maxTouchPoints) {
      holdKeyboard(root, target);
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
 * @param {Element} button
 */
function holdKeyboard(root, button) {
  const standIn = Object.assign(document.createElement("textarea"), { className: "undrawn" });
  standIn.ariaLabel = button.textContent;
  root.append(standIn);
  standIn.focus({ preventScroll: true });
  standIn.addEventListener("blur", ({ relatedTarget: field }) => {
    if (isField(field) && standIn.value) {
      field.value += standIn.value; // On a slow phone, typing can begin before the field opens.
      send("text", field.value);
    }
    setTimeout(() => standIn.remove());
  });
  // The button may not open a field after all, as when a game's ending is still being shown.
  setTimeout(() => document.activeElement === standIn && standIn.blur(), WAIT_FOR_FIELD_MS);
}
