// Stores the site, so that the game starts with no network. The build puts two constants before
// this script: BUILD, the name of its folder, and FILES, the files there that must be stored.
//
// Every start asks the host for the page first, and so gets a new version as soon as there is one.
// A page that is open is never reloaded, and the player's own data is not kept here.
const { scope } = registration;
const FOLDER = `${scope}${BUILD}/`; // also the name of the cache
const PATIENCE = 2500; // milliseconds to wait for the host before starting the stored version

addEventListener("install", (event) => event.waitUntil(store().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(forgetOthers().then(() => clients.claim())));
addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== "GET") return;
  if (address === scope || address === `${scope}index.html`) event.respondWith(page(request));
  else if (address.startsWith(FOLDER)) event.respondWith(file(request));
});

/** Caches all of FILES or none. Files that the page has just fetched are not fetched again. */
async function store() {
  const cache = await caches.open(FOLDER);
  await cache.addAll(FILES.map((name) => new Request(FOLDER + name, { cache: "force-cache" })));
}

async function forgetOthers() {
  for (const name of await caches.keys()) {
    const isOurs = name.startsWith(scope) && /^ayafuda-\w+\/$/.test(name.slice(scope.length));
    if (isOurs && name !== FOLDER) await caches.delete(name);
  }
}

const stored = (address) => caches.match(address, { cacheName: FOLDER, ignoreVary: true });

async function page(request) {
  const asked = fetch(request, { cache: "no-cache" });
  const waited = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const fresh = await Promise.race([asked, waited]).catch(() => null);
  if (fresh && fresh.status < 500) return fresh;
  const copy = await stored(`${FOLDER}index.html`);
  if (!copy) return asked;
  // This is a new response, so that its links are relative to the address that was asked for.
  return new Response(copy.body, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function file(request) {
  const copy = await stored(request.url);
  if (copy) return copy;
  const response = await fetch(request);
  if (response.status === 200) {
    const again = response.clone();
    caches.open(FOLDER).then((cache) => cache.put(request.url, again));
  }
  return response;
}
