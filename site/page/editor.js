// Lays the code editor over the canvas, where `_browser/editor.py` says. CodeMirror comes only then.

import { on, send } from "./bridge.js";

/**
 * @typedef {object} State
 * @property {number} edition Changes whenever the editor must load the text that came with it.
 * @property {string} name
 * @property {[x: number, y: number, width: number, height: number]} place As shares of the canvas.
 * @property {number | null} wrongLine
 * @property {number} startLine
 * @property {boolean} takesFocus
 * @property {Record<string, string>} colours
 * @property {Record<string, string>} words
 */

const RETRY_MS = 3000;

const host = document.createElement("div");
/** @type {import("./codemirror.js").Editor | undefined} */
let editor;
/** @type {State | null} */
let state = null;
let newText = "";
let isLoading = false;
let failures = 0;

/** @param {HTMLCanvasElement} screen */
export function connectEditor(screen) {
  Object.assign(host, { id: "editor", hidden: true });
  screen.after(host); // Before the mirror, so that Tab leads from it to the screen's buttons.
  for (const type of ["keydown", "copy", "paste"]) {
    host.addEventListener(type, (event) => event.stopPropagation()); // These are not for the game.
  }
  host.addEventListener("focus", () => send("code-focus", true));
  host.addEventListener("blur", () => send("code-focus", isEditing())); // Not if the window lost it.
  // A tap elsewhere puts a phone's keyboard away.
  const dismiss = (/** @type {PointerEvent} */ { pointerType, target }) => {
    if (pointerType !== "mouse" && target !== host) editor?.blur();
  };
  addEventListener("pointerdown", dismiss, true);
  on("code-text", (text) => {
    newText = text;
  });
  on("code-box", (next) => {
    state = next;
    update();
  });
}

export function isEditing() {
  return !host.hidden && document.activeElement === host;
}

function update() {
  const isComing = Boolean(host.hidden);
  if (!state) editor?.blur();
  host.hidden = !state || !editor;
  if (!state) return;
  if (!editor) return void load();
  const [left, top, width, height] = state.place.map((share) => `${100 * share}%`);
  Object.assign(host.style, { left, top, width, height });
  for (const [role, colour] of Object.entries(state.colours)) {
    host.style.setProperty(`--${role}`, colour);
  }
  editor.show(state, newText, isComing);
}

async function load() {
  if (isLoading) return;
  isLoading = true;
  try {
    // A browser remembers a failed import, so each new try has an address of its own.
    const { Editor } = await import(`./codemirror.js${failures ? `?${failures}` : ""}`);
    editor = new Editor(host, send);
    update();
  } catch {
    if (!failures++) send("code-missing");
    setTimeout(() => {
      isLoading = false;
      update();
    }, RETRY_MS);
  }
}
