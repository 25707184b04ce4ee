// Keeps a whole copy of one version of the site, so that it starts quickly and works offline.
// A new version takes over only once all of it has arrived. Open pages go on with the old one.

const VERSION = "{{version}}";
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const OURS = `gridcade ${HOME} `; // Other sites may share the origin, and so its list of caches.
const CACHE = OURS + VERSION;

worker.addEventListener("install", (event) => {
  event.waitUntil(fillCache().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(HOME)) event.respondWith(answer(request));
});

// A page sends its version's address once its game has started.
worker.addEventListener("message", (event) => {
  if (event.data !== `${HOME + VERSION}/`) return;
  // Another site's code may have emptied the origin's caches.
  event.waitUntil(Promise.allSettled([fillCache(), dropOldCaches()]));
});

/** @param {Request} request */
async function answer(request) {
  const address = isHome(request.url) ? HOME : request.url;
  try {
    const own = await caches.match(address, { cacheName: CACHE });
    return own ?? (await caches.match(address)) ?? fetch(request);
  } catch {
    return fetch(request); // The storage is refused or damaged.
  }
}

/** @param {string} address */
function isHome(address) {
  return [HOME, `${HOME}index.html`].includes(address.split(/[?#]/)[0]);
}

async function fillCache() {
  const cache = await caches.open(CACHE);
  if (await cache.match(HOME)) return;
  const page = await download(HOME, "no-cache");
  if (!(await page.clone().text()).includes(VERSION)) throw new Error("The site is being updated.");
  // A lasting path never gets other content, so any copy of it is good.
  /** @param {string} path */
  const getLasting = async (path) => (await caches.match(path)) ?? download(path, "force-cache");
  const listing = await getLasting(`${VERSION}/files.json`);
  /** @type {{ lasting: string[], changing: string[] }} */
  const { lasting, changing } = await listing.clone().json();
  await Promise.all([
    cache.put(`${VERSION}/files.json`, listing),
    ...lasting.map(async (path) => cache.put(path, await getLasting(path))),
    ...changing.map(async (path) => cache.put(path, await download(path, "no-cache"))),
  ]);
  await cache.put(HOME, page); // It goes in last, as the mark of a whole copy.
}

/** @type {(address: string, cache: RequestCache) => Promise<Response>} */
async function download(address, cache) {
  const response = await fetch(address, { cache });
  if (response.ok) return response;
  if (cache !== "reload") return download(address, "reload"); // The refusal may have been cached.
  throw new Error(`${address}: ${response.status}`);
}

async function dropOldCaches() {
  const names = await caches.keys();
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting, active } = worker.registration;
  const isNewest = !installing && !waiting && active?.state !== "redundant";
  if (!isNewest || tabs.filter((tab) => isHome(tab.url)).length > 1) return;
  const old = names.filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}
