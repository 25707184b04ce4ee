// Keeps a folder of Python's file system, which is only in memory, in the browser's IndexedDB.
//
// A file is stored in blocks, and a save sends only those that were written, so it costs the same
// however large the database is. Saves run between calls into Python, when no file is half
// written, and each is one transaction. One tab at a time owns the storage: the newest.

/** @typedef {import("pyodide").PyodideAPI["FS"]} FileSystem */
/** @typedef {{ size: number, modified: number }} Entry */
/** @typedef {(kind: string, ...data: unknown[]) => void} Tell */

const FOLDER = "/gridcade/";
const OPENED_FILES = `${FOLDER}files/`;
const STORES = ["files", "blocks", "owner"];
const BLOCK = 16384;
const PATIENCE = 10000; // Milliseconds to wait for the other tab, or for IndexedDB to open.
const RETRY = 5000;
const SPARE = 250_000; // Bytes that opened files must leave free for progress.

export class FolderStorage {
  #tab = crypto.getRandomValues(new Uint32Array(3)).join("-");
  /** @type {Map<string, Set<number> | "all">} The blocks of each file that are not stored yet. */
  #changed = new Map();
  #saving = Promise.resolve();
  #otherTabSaved = Promise.resolve();
  /** @type {IDBDatabase | undefined} */
  #db;
  /** @type {FileSystem} */
  #fs;
  #timer = 0;
  #retryTimer = 0;
  #nextTry = 0; // When to try again with the opened files, after a failure.
  #pause = RETRY;
  #isOwner = false;
  #isOvertaken = false;
  #hasFailed = false;
  #areFilesWaiting = false;
  #name;
  #tell;
  #otherTabs;

  /**
   * Asks any other tab to save and stop, which it does while Python loads here.
   * @param {string} site The site's path, which keeps two sites on one origin apart.
   * @param {Tell} tell Passes a message to Python.
   */
  constructor(site, tell) {
    this.#name = `gridcade ${site}`;
    this.#tell = tell;
    this.#otherTabs = new BroadcastChannel(this.#name);
    let stopWaiting = () => {};
    this.#otherTabs.onmessage = ({ data }) => {
      if (data === "new tab") this.#giveWay();
      if (data === "saved") stopWaiting();
      if (data !== "saving") return;
      this.#otherTabSaved = new Promise((resolve) => {
        stopWaiting = resolve;
        setTimeout(resolve, PATIENCE);
      });
    };
    this.#otherTabs.postMessage("new tab");
  }

  /**
   * Takes the storage over, fills the folder from it, and saves every change from then on.
   * @param {FileSystem} fs
   */
  async load(fs) {
    this.#fs = fs;
    fs.mkdirTree(FOLDER);
    await this.#otherTabSaved;
    if (this.#isOvertaken) return this.#tell("other-tab");
    try {
      const transaction = await this.#begin();
      transaction.objectStore("owner").put(this.#tab, "tab");
      const [files, blocks] = [transaction.objectStore("files"), transaction.objectStore("blocks")];
      const [paths, entries] = [files.getAllKeys(), files.getAll()];
      const [places, contents] = [blocks.getAllKeys(), blocks.getAll()];
      await finished(transaction);
      const stored = new Map(paths.result.map((path, n) => [String(path), entries.result[n]]));
      writeFiles(fs, stored, /** @type {[string, number][]} */ (places.result), contents.result);
    } catch (error) {
      // Saving now could overwrite what could not be read, so this visit saves nothing.
      return this.#fail(error);
    }
    this.#isOwner = true;
    this.#watch();
    if (this.#isOvertaken) this.#giveWay();
  }

  /** Notes what Python writes, renames and deletes. */
  #watch() {
    const fs = /** @type {any} */ (this.#fs); // Pyodide's types leave these members out.
    const write = fs.write;
    // Emscripten's own hook for writes does not say where in the file they were.
    /** @type {(stream: { path: string, position: number }, ...rest: any[]) => number} */
    fs.write = (stream, buffer, offset, length, position, ...rest) => {
      const count = write(stream, buffer, offset, length, position, ...rest);
      const start = position ?? stream.position - count;
      this.#note(stream.path, blocksBetween(start, start + count));
      return count;
    };
    const replaced = (/** @type {string[]} */ ...paths) => {
      for (const path of paths) this.#note(path, "all");
    };
    Object.assign(fs.trackingDelegate, { onMovePath: replaced, onDeletePath: replaced });
  }

  /** @type {(path: string, blocks: Iterable<number> | "all") => void} */
  #note(path, blocks) {
    // SQLite's journal is gone again before any save.
    if (!this.#isOwner || !path.startsWith(FOLDER) || path.endsWith(".sqlite3-journal")) return;
    const known = this.#changed.get(path) ?? new Set();
    if (blocks !== "all" && known !== "all") for (const block of blocks) known.add(block);
    this.#changed.set(path, blocks === "all" ? "all" : known);
    this.#timer ||= setTimeout(() => this.#save(), this.#hasFailed ? RETRY : 0);
  }

  #save() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#saving = this.#saving.then(async () => {
      if (!this.#isOwner || !this.#changed.size) return;
      try {
        await this.#storeWhatFits();
      } catch (error) {
        this.#fail(error);
      }
    });
    return this.#saving;
  }

  /** Stores the changes. Opened files that do not fit wait, and never keep progress out. */
  async #storeWhatFits() {
    const isOpened = (/** @type {string} */ path) =>
      path.startsWith(OPENED_FILES) && this.#fs.analyzePath(path).exists;
    const opened = new Set([...this.#changed.keys()].filter(isOpened));
    const bytes = [...opened].reduce((sum, path) => sum + this.#fs.stat(path).size, SPARE);
    const isDue = performance.now() >= this.#nextTry || this.#isOvertaken;
    const fits = !opened.size || (isDue && (await hasRoomFor(bytes, this.#name)));
    const hadTrouble = this.#hasFailed || this.#areFilesWaiting;
    if (hadTrouble || !fits) await this.#store((path) => !isOpened(path));
    if (!fits) {
      if (isDue) this.#nextTry = performance.now() + RETRY;
      if (!this.#areFilesWaiting || this.#hasFailed) this.#tell("files-do-not-fit");
      [this.#hasFailed, this.#areFilesWaiting] = [false, true];
      return this.#retryLater();
    }
    if (opened.size) {
      // Should this fail, each further try comes later, as a large one stalls play.
      this.#nextTry = performance.now() + this.#pause;
      this.#pause *= 2;
    }
    await this.#store((path) => opened.has(path) || !isOpened(path));
    if (hadTrouble) this.#tell("storage-works");
    this.#hasFailed = this.#areFilesWaiting = false;
    [this.#nextTry, this.#pause] = [0, RETRY];
  }

  #retryLater() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = this.#isOwner ? setTimeout(() => this.#save(), RETRY) : 0;
  }

  /**
   * Stores the changes to some files, all or none, if this tab still owns the storage.
   * @param {(path: string) => boolean} isWanted
   */
  async #store(isWanted) {
    const transaction = await this.#begin();
    const owner = transaction.objectStore("owner").get("tab");
    /** @type {[string, Set<number> | "all"][]} */
    let taken = [];
    owner.onsuccess = () => {
      if (owner.result && owner.result !== this.#tab) {
        this.#isOwner = false;
        this.#tell("other-tab");
        return transaction.abort();
      }
      // With no owner, the browser has cleared the storage during this visit.
      if (!owner.result) {
        transaction.objectStore("owner").put(this.#tab, "tab");
        for (const path of filesIn(this.#fs, FOLDER)) this.#note(path, "all");
      }
      taken = [...this.#changed].filter(([path]) => isWanted(path));
      for (const [path] of taken) this.#changed.delete(path);
      try {
        for (const [path, blocks] of taken) storeFile(this.#fs, transaction, path, blocks);
      } catch {
        transaction.abort();
      }
    };
    try {
      await finished(transaction);
    } catch (error) {
      for (const [path, blocks] of taken) this.#note(path, blocks);
      throw error;
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#hasFailed = true;
    // Safari can lose a connection, and Chromium frees a failed save's room only once it is closed.
    this.#db?.close();
    this.#db = undefined;
    this.#retryLater();
    this.#tell("storage-failed", isQuotaError(error));
  }

  async #giveWay() {
    this.#isOvertaken = true;
    if (!this.#isOwner) return;
    this.#otherTabs.postMessage("saving");
    this.#tell("other-tab");
    await this.#save();
    this.#isOwner = false;
    this.#otherTabs.postMessage("saved");
  }

  async #begin() {
    this.#db ??= await openDatabase(this.#name);
    return this.#db.transaction(STORES, "readwrite");
  }
}

/**
 * Whether so many bytes more would fit. It is asked first, as Chromium goes on counting the room
 * that a failed save took. Chromium also makes up the quota that it reports, so this lengthens an
 * empty file, which writes nothing. Where that cannot be done, only saving will tell.
 * @type {(bytes: number, name: string) => Promise<boolean>}
 */
async function hasRoomFor(bytes, name) {
  let file;
  try {
    const folder = await navigator.storage.getDirectory();
    const entry = await folder.getFileHandle(encodeURIComponent(name), { create: true });
    file = await entry.createSyncAccessHandle();
    file.truncate(bytes);
    file.truncate(0);
    return true;
  } catch (error) {
    return !isQuotaError(error);
  } finally {
    file?.close();
  }
}

/** @param {unknown} error */
function isQuotaError(error) {
  return error instanceof Error && error.name === "QuotaExceededError";
}

/** @type {(name: string) => Promise<IDBDatabase>} */
function openDatabase(name) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => STORES.map((store) => request.result.createObjectStore(store));
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
    setTimeout(reject, PATIENCE);
  });
}

/** @type {(transaction: IDBTransaction) => Promise<unknown>} */
function finished(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @type {(start: number, end: number) => Iterable<number>} */
function* blocksBetween(start, end) {
  for (let block = Math.floor(start / BLOCK); block * BLOCK < end; block++) yield block;
}

/** @type {(fs: FileSystem, folder: string) => string[]} */
function filesIn(fs, folder) {
  /** @type {string[]} */
  const names = fs.readdir(folder).filter((/** @type {string} */ name) => !/^\.\.?$/.test(name));
  const paths = names.map((name) => folder + name);
  return paths.flatMap((path) => (fs.isDir(fs.stat(path).mode) ? filesIn(fs, `${path}/`) : path));
}

/** @type {(fs: FileSystem, to: IDBTransaction, path: string, blocks: Set<number> | "all") => void} */
function storeFile(fs, transaction, path, changed) {
  const [files, blocks] = [transaction.objectStore("files"), transaction.objectStore("blocks")];
  const status = fs.analyzePath(path).exists ? fs.stat(path) : undefined;
  const size = status?.size ?? 0;
  blocks.delete(IDBKeyRange.bound([path, Math.ceil(size / BLOCK)], [path, Infinity]));
  if (!status) return void files.delete(path);
  files.put({ size, modified: Number(status.mtime) }, path);
  const stream = fs.open(path, "r");
  for (const block of changed === "all" ? blocksBetween(0, size) : changed) {
    const bytes = new Uint8Array(Math.max(0, Math.min(BLOCK, size - block * BLOCK)));
    if (!bytes.length) continue;
    fs.read(stream, bytes, 0, bytes.length, block * BLOCK);
    blocks.put(bytes, [path, block]);
  }
  fs.close(stream);
}

/**
 * Makes the stored files in the file system. They keep their times, which tell what has changed.
 * @param {FileSystem} fs
 * @param {Map<string, Entry>} entries
 * @param {[path: string, block: number][]} places
 * @param {Uint8Array[]} blocks
 */
function writeFiles(fs, entries, places, blocks) {
  const files = new Map([...entries].map(([path, { size }]) => [path, new Uint8Array(size)]));
  places.forEach(([path, block], n) => {
    const rest = files.get(path)?.subarray(block * BLOCK);
    rest?.set(blocks[n].subarray(0, rest.length));
  });
  for (const [path, { modified }] of entries) {
    fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    fs.writeFile(path, files.get(path) ?? "");
    fs.utime(path, modified, modified);
  }
}
