// Keeps one whole deployment for use offline. Every deployment has its files in a folder of its
// own, named after their contents, so a page can never be given a file from another.
"use strict";

// The build writes here the deployment's folder and the files in it.
const BUILD = null;

const home = self.registration.scope;
const assets = `${home}${BUILD.folder}/`;
const PATIENCE = 3000; // milliseconds to wait for the network before the cached page is used

async function store() {
  const page = await fetch(home, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(BUILD.folder)) throw new Error("Mid-deployment");
  const cache = await caches.open(assets);
  await cache.addAll(BUILD.files.map((path) => assets + path));
  await cache.put(home, page);
  await self.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) {
    const ours = name.startsWith(home) && !name.slice(home.length, -1).includes("/");
    if (ours && name !== assets) await caches.delete(name);
  }
  await self.clients.claim();
  for (const client of await self.clients.matchAll()) client.postMessage(assets);
}

// The network comes first for the page itself, so that a new deployment shows at once.
async function openPage(request) {
  const cached = await caches.match(home, { cacheName: assets });
  if (!cached) return fetch(request);
  const fresh = fetch(request.url, { cache: "no-cache" }).then(
    (reply) => (reply.ok && !reply.redirected ? reply : cached),
    () => cached,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, cached))]);
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address] = request.url.split(/[?#]/);
  if (address === home || address === `${home}index.html`) {
    event.respondWith(openPage(request));
  } else if (address.startsWith(assets)) {
    const cached = caches.match(address, { cacheName: assets });
    event.respondWith(cached.then((reply) => reply ?? fetch(request)));
  }
});
