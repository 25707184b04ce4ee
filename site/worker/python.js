// Loads Pyodide, and unpacks bundles into its files. `scripts/site/bundles.py` makes the bundles.

/** @typedef {import("pyodide").PyodideAPI} Python */

const VERSION = new URL("../", import.meta.url);
const HOME = new URL("../", VERSION);
const FOLDER = "/lib/bundles/";
const EMPTY_ZIP = `PK\x05\x06${"\0".repeat(18)}`;

export class DownloadError extends Error {}

/**
 * Starts Python with the game's files. It fetches other bundles when it needs them.
 * @param {{ also?: string[], progress?: (share: number) => void }} options `also` names more
 *   bundles to start with, and `progress` hears how much of the download has arrived.
 * @returns {Promise<Python>}
 */
export async function loadPython({ also = [], progress = () => {} } = {}) {
  const names = ["runtime", "library", "game", ...also];
  const { bundles, lock, contents } = await downloadAll(names, progress);
  const python = await startPyodide(contents, lock);
  python.pyimport("gridcade._browser.bundles").fetch_when_needed(
    python.toPy(Object.keys(bundles)),
    (/** @type {string} */ name) => downloadNow(bundles[name].path),
    (/** @type {Uint8Array<ArrayBuffer>} */ bundle) => unpack(python.FS, bundle),
  );
  return python;
}

/** @type {(bundles: Uint8Array<ArrayBuffer>[], lock: any) => Promise<Python>} */
async function startPyodide([runtime, ...others], lock) {
  /** @type {Record<string, string>} */
  const addresses = { library: URL.createObjectURL(new Blob([EMPTY_ZIP])) };
  for (const [name, content] of filesOf(runtime)) {
    const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
    addresses[name] = URL.createObjectURL(new Blob([content], { type }));
  }
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(addresses["pyodide.mjs"]);
  const loading = loadPyodide({
    createPyodideModule: (await import(addresses["pyodide.asm.mjs"])).default,
    indexURL: `${addresses["pyodide.asm.wasm"]}#`, // The fragment hides the name that Pyodide adds.
    stdLibURL: addresses.library, // The real one comes as bytecode, in a bundle.
    lockFileContents: lock,
    env: { PYTHONPATH: FOLDER, LANGUAGE: navigator.languages.join(":") },
    async fsInit(FS) {
      for (const bundle of others) unpack(FS, bundle);
    },
  });
  const python = await failOnWarning(loading);
  Object.values(addresses).forEach(URL.revokeObjectURL);
  return python;
}

/**
 * When a browser refuses Pyodide's WebAssembly, Pyodide only logs the error, and waits for ever.
 * @type {(loading: Promise<Python>) => Promise<Python>}
 */
function failOnWarning(loading) {
  const { warn } = console;
  const refusal = new Promise((_, reject) => {
    console.warn = (...said) => (said[0] instanceof Error ? reject(said[0]) : warn(...said));
  });
  return Promise.race([loading, refusal]).finally(() => {
    console.warn = warn;
  });
}

/**
 * Returns what files.json says, and the contents of the bundles named.
 * @param {string[]} names
 * @param {(share: number) => void} progress
 */
async function downloadAll(names, progress) {
  /** @type {{ bundles: Record<string, { path: string, size: number }>, lock: object }} */
  const { bundles, lock } = await download(new URL("files.json", VERSION), (file) => file.json());
  const total = names.reduce((sum, name) => sum + bundles[name].size, 0);
  let arrived = 0;
  /** @param {Response} response */
  const gunzip = async ({ body }) => {
    const counter = new TransformStream({
      transform(chunk, output) {
        arrived += chunk.length;
        progress(Math.min(1, arrived / total));
        output.enqueue(chunk);
      },
    });
    const unpacked = body?.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(unpacked).arrayBuffer());
  };
  const contents = names.map((name) => download(new URL(bundles[name].path, HOME), gunzip));
  return { bundles, lock, contents: await Promise.all(contents) };
}

/**
 * An address here never gets other content, so a copy in the HTTP cache is good at any age.
 * But the cache may also hold a refusal or half of a file, so a second try goes to the host.
 * @template T
 * @param {URL} address
 * @param {(response: Response) => Promise<T>} read
 */
export function download(address, read) {
  /** @param {RequestCache} cache */
  const attempt = async (cache) => {
    const response = await fetch(address, { cache });
    if (!response.ok) throw new Error(`${address.pathname}: ${response.status}`);
    return read(response);
  };
  return attempt("force-cache")
    .catch(() => attempt("reload"))
    .catch((error) => {
      throw new DownloadError(error.message);
    });
}

/**
 * Python cannot wait for a promise, so this blocks. The bundle is nearly always in a cache by now.
 * @param {string} path
 */
function downloadNow(path) {
  try {
    const request = new XMLHttpRequest(); // The students' worker has none.
    request.open("GET", new URL(path, HOME), false);
    request.responseType = "arraybuffer";
    request.send();
    return request.status === 200 ? request.response : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Uint8Array<ArrayBuffer>} bundle
 * @returns {Generator<[path: string, content: Uint8Array<ArrayBuffer>]>}
 */
function* filesOf(bundle) {
  let start = bundle.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bundle.subarray(0, start)));
  for (const [path, size] of Object.entries(sizes)) {
    yield [path, bundle.subarray(start, start + size)];
    start += size;
  }
}

/** @type {(FS: any, bundle: Uint8Array<ArrayBuffer>) => void} */
function unpack(FS, bundle) {
  let made = "";
  for (const [path, content] of filesOf(bundle)) {
    const parent = FOLDER + path.replace(/[^/]*$/, "");
    if (parent !== made) FS.mkdirTree(parent);
    made = parent;
    FS.writeFile(FOLDER + path, content, { canOwn: true });
  }
}
