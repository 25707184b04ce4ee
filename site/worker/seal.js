// Takes from a worker all that leads out of it, before a student's code runs there.
//
// Python can reach any of JavaScript's globals, and a worker has the same storage as its page. A
// static host sends no security policy for a worker, so the worker gives those globals up itself.

const MOST_MEMORY = 512 * 2 ** 20;
const WASM_PAGE = 2 ** 16;
// What Pyodide needs. A list of what stays cannot be outdated by a browser's new features.
const KEPT = new Set(
  `globalThis self undefined NaN Infinity isNaN isFinite parseInt parseFloat
  Object Array String Number Boolean BigInt Symbol Date RegExp Math JSON Intl Reflect Proxy Promise
  Map Set WeakMap WeakSet WeakRef FinalizationRegistry Iterator Atomics WebAssembly
  Error TypeError RangeError SyntaxError ReferenceError EvalError URIError AggregateError
  ArrayBuffer SharedArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array
  Uint16Array Int32Array Uint32Array BigInt64Array BigUint64Array Float16Array Float32Array
  Float64Array TextDecoder TextEncoder console crypto performance`.split(/\s+/),
);

export function seal() {
  for (let owner = self; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const name of Object.getOwnPropertyNames(owner)) {
      if (!KEPT.has(name)) Reflect.deleteProperty(owner, name);
    }
  }
  // Like `eval`, these make code from text, and such code could `import` from any address.
  for (const sample of [() => {}, async () => {}, function* () {}, async function* () {}]) {
    Reflect.deleteProperty(Object.getPrototypeOf(sample), "constructor");
  }
  // Pyodide asks what is an instance of Function, and a stand-in can answer that.
  const standIn = Object.assign(() => {}, { prototype: Object.getPrototypeOf(seal) });
  Object.assign(self, { Function: standIn });
  limitMemory();
}

/** Makes a runaway list end in Python's MemoryError, before the browser ends the whole tab. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE > MOST_MEMORY) throw new RangeError("memory");
    return grow.call(this, pages);
  };
}
