// Copies and pastes for the game, by the system's keys and by the game's own buttons.

import { on, send } from "./bridge.js";

export function connectClipboard() {
  on("copy", (text) => write(text).catch(() => send("clipboard-refused")));
  on("read-clipboard", () => read().catch(() => send("clipboard-refused")));
  addEventListener("copy", (event) => {
    if (isInField(event) || String(getSelection())) return;
    send("key", "ctrl-c", true);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (text && !isInField(event)) send("paste", text);
  });
}

/** @param {Event} event */
function isInField({ target }) {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

async function read() {
  send("paste", await navigator.clipboard.readText());
}

/** @param {string} text */
async function write(text) {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  // A page on plain HTTP has only the older way, which copies what is selected.
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (!isCopied) throw new Error("not copied");
}
