// Loads Pyodide, and gridcade's files into its file system.

export async function loadPython() {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(new URL("../pyodide/pyodide.mjs", import.meta.url).href);
  const files = fetch("../game.zip").then((response) => response.arrayBuffer());
  const python = await loadPyodide();
  python.unpackArchive(await files, "zip");
  return python;
}

/**
 * Puts the compiled kernels beside their Python files, so that an import finds them first.
 * @param {import("pyodide").PyodideAPI} python
 */
export async function loadKernels(python) {
  const response = await fetch("../kernels.zip");
  python.unpackArchive(await response.arrayBuffer(), "zip");
}
