// Compiles Python's source to bytecode with Pyodide itself, since no other Python's would load.
// The argument is a JSON file that lists, for each module: source, path, optimisation and output.

import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { loadPyodide } from "../../site/node_modules/pyodide/pyodide.mjs";

// A fixed seed makes the same source give the same bytes.
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const compile = python.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER
from pyodide.ffi import to_js

def bytecode(source, path, optimisation):
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimisation)
    return to_js(MAGIC_NUMBER + bytes(12) + marshal.dumps(code))

bytecode
`);
for (const [source, path, optimisation, output] of JSON.parse(readFileSync(process.argv[2]))) {
  try {
    writeFileSync(`${output}.part`, compile(source, path, optimisation));
  } catch (error) {
    console.error(error.message);
    process.exit(1);
  }
  renameSync(`${output}.part`, output);
}
