// Stores the site, so that the game starts with no network. The build puts two constants before
// this script: BUILD, the name of its folder, and FILES, the files there that must be stored.
//
// Only a version that is stored whole is ever started, so nothing that the host answers, or fails
// to answer, keeps a person from their saved games. Those are not kept here.
/* global BUILD, FILES */
const { scope } = registration;
const FOLDER = `${scope}${BUILD}/`; // also the name of the cache
const BUILD_FOLDER = /ayafuda-[0-9a-f]{12}\//;
const PATIENCE = 2500; // milliseconds to wait for a new version before starting the stored one

/** Returns the address of the folder of the version that a file is in, or "" if it is in none. */
function folderOf(address) {
  const [name] = address.slice(scope.length).match(BUILD_FOLDER) ?? [];
  return name && address.startsWith(scope + name) ? scope + name : "";
}

addEventListener("install", (event) => event.waitUntil(store().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== "GET") return;
  if (address === scope || address === `${scope}index.html`) event.respondWith(page(request));
  else if (folderOf(address)) event.respondWith(file(request));
});

/** Caches all of FILES or none. Files that the page has just fetched are not fetched again. */
async function store() {
  const cache = await caches.open(FOLDER);
  await cache.addAll(FILES.map((name) => new Request(FOLDER + name, { cache: "force-cache" })));
}

/** Deletes earlier versions. A page may still be loading one when this worker takes over, so
 * this waits for the next start. Caches are listed in the order in which they were made. */
async function forgetEarlier() {
  for (const name of await caches.keys()) {
    if (name === FOLDER) return;
    if (name === folderOf(name)) await caches.delete(name);
  }
}

const stored = (address) => caches.match(address, { cacheName: folderOf(address), ignoreVary: true });

async function page(request) {
  const own = await stored(`${FOLDER}index.html`);
  if (!own) return fetch(request); // the browser has cleared the cache
  await forgetEarlier();
  const waited = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const newer = await Promise.race([newerPage(), waited]).catch(() => null);
  // This is a new response, so that its links are relative to the address that was asked for.
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response((newer ?? own).body, { headers });
}

/** If the host has another version, stores it and returns its page. */
async function newerPage() {
  const answer = await fetch(scope, { cache: "no-cache" });
  const folder = folderOf(scope + (await answer.text()).match(BUILD_FOLDER));
  if (!folder || folder === FOLDER) return null;
  await registration.update();
  const { installing } = registration;
  if (installing) await new Promise((resolve) => (installing.onstatechange = resolve));
  return stored(`${folder}index.html`);
}

async function file(request) {
  const copy = await stored(request.url);
  if (copy) return copy;
  const response = await fetch(request);
  if (response.status === 200) {
    const again = response.clone();
    caches.open(folderOf(request.url)).then((cache) => cache.put(request.url, again));
  }
  return response;
}
