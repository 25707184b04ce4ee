// The browser's file chooser, dropped files and downloads. `gridcade._browser.files` says more.

import { on, send } from "./bridge.js";

/** @typedef {[name: string, file: File][]} Contents Names within a folder. A lone file is ".". */

const PIECE = 3_000_000;
const dialog = document.createElement("dialog");
let sending = Promise.resolve();
let [maxBytes, maxFiles] = [0, 0];

export function handleFiles() {
  dialog.id = "file-chooser";
  dialog.onkeydown = (event) => event.stopPropagation(); // These keys are not for the game.
  document.body.append(dialog);
  on("choose-file", choose);
  on("stop-choosing", () => dialog.close());
  on("download", download);
  // A file that is dropped while the game loads waits for it.
  sending = new Promise((resolve) => {
    on("file-limits", (bytes, files) => {
      [maxBytes, maxFiles] = [bytes, files];
      resolve();
    });
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", drop);
}

/**
 * Opens the chooser. A browser may allow that only inside a tap's own handler, as Safari does, and
 * the game's answer to the tap comes later. So a real button stays up until a choice is made.
 * @type {(isFolder: boolean, title: string, label: string, cancel: string) => void}
 */
function choose(isFolder, title, label, cancel) {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", hidden: true, webkitdirectory: isFolder });
  input.oncancel = () => dialog.close();
  input.onchange = () => {
    dialog.close();
    const files = [...(input.files ?? [])];
    if (!files.length) return;
    const name = files[0].webkitRelativePath.split("/")[0] || files[0].name;
    const inner = (/** @type {File} */ file) => file.webkitRelativePath.slice(name.length + 1);
    upload("file-chosen", name, async () => files.map((file) => [inner(file) || ".", file]));
  };
  dialog.ariaLabel = title;
  dialog.replaceChildren(
    make("h2", { textContent: title }),
    make("button", { className: "choice", textContent: label, onclick: () => input.click() }),
    make("button", { className: "choice", textContent: cancel, onclick: () => dialog.close() }),
    input,
  );
  if (!dialog.open) dialog.showModal();
  if (navigator.userActivation?.isActive !== false) input.click();
}

/** @param {DragEvent} event */
function drop(event) {
  for (const item of event.dataTransfer?.items ?? []) {
    const [file, entry] = [item.getAsFile(), item.webkitGetAsEntry()];
    if (!file) continue;
    event.preventDefault();
    dialog.close();
    upload("file-dropped", file.name, async () => {
      return entry?.isDirectory ? await contentsOf(entry, entry.fullPath) : [[".", file]];
    });
  }
}

/**
 * Lists a dropped folder's files. It stops soon after the limit.
 * @type {(entry: FileSystemEntry, top: string, found?: Contents) => Promise<Contents>}
 */
async function contentsOf(entry, top, found = []) {
  if (entry.isFile) {
    const lone = /** @type {FileSystemFileEntry} */ (entry);
    const file = await new Promise((resolve, reject) => lone.file(resolve, reject));
    found.push([entry.fullPath.slice(top.length + 1), file]);
    return found;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  while (found.length <= maxFiles) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) break;
    for (const each of some) await contentsOf(each, top, found);
  }
  return found;
}

/**
 * Sends a file or a folder to the game, after those that are being sent.
 * @type {(kind: string, name: string, list: () => Promise<Contents>) => void}
 */
function upload(kind, name, list) {
  const sendAll = async () => {
    const contents = await list();
    const size = contents.reduce((sum, [, file]) => sum + file.size, 0);
    const isTooBig = size > maxBytes || contents.length > maxFiles;
    if (isTooBig || !contents.length) return send("file-refused", name, isTooBig);
    for (const [inner, file] of contents) {
      for (let at = 0; at === 0 || at < file.size; at += PIECE) {
        send("file-piece", inner, await base64(file.slice(at, at + PIECE)));
      }
    }
    send(kind, name);
  };
  sending = sending.then(sendAll).catch(() => send("file-refused", name, false));
}

/** @type {(blob: Blob) => Promise<string>} */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}

/** @type {(name: string, pieces: string[]) => void} */
function download(name, pieces) {
  const bytes = pieces.map((piece) => Uint8Array.from(atob(piece), (char) => char.charCodeAt(0)));
  const href = URL.createObjectURL(new Blob(bytes, { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(tag: string, properties: object) => HTMLElement} */
function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}
