// Loads Pyodide, and gridcade's files into its file system.

import { loadPyodide } from "../pyodide/pyodide.mjs";

export async function loadPython() {
  const files = fetch("../game.zip").then((response) => response.arrayBuffer());
  const python = await loadPyodide();
  python.unpackArchive(await files, "zip");
  return python;
}
