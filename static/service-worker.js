// Keeps one whole deployment for use offline. Every deployment has its files in a folder of its
// own, named after their contents, so a page can never be given a file from another.
"use strict";

// The build writes here the deployment's folder, the files in it, and the folder of packages.
const BUILD = null;

const home = self.registration.scope;
const assets = `${home}${BUILD.folder}/`;
const packages = `${home}${BUILD.packages}/`; // packages.js fills this cache, as they are imported.
const HOST_IS_DOWN = [502, 503, 504];
const SIGNATURE = "Gridscope's service worker"; // Every version's text holds these words.

async function store() {
  const page = await fetch(home, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(BUILD.folder)) throw new Error("Mid-deployment");
  const cache = await caches.open(assets);
  await cache.addAll(BUILD.files.map((path) => assets + path));
  await cache.put(home, page);
  await self.skipWaiting();
}

async function deleteCaches(...spared) {
  for (const name of await caches.keys()) {
    const ours = name.startsWith(home) && /^(static|packages)-[^/]*\/$/.test(name.slice(home.length));
    if (ours && !spared.includes(name)) await caches.delete(name);
  }
}

async function takeOver() {
  await deleteCaches(assets, packages);
  await self.clients.claim();
  for (const client of await self.clients.matchAll()) client.postMessage(assets);
}

// Whatever the server answers is shown, as it may be another program's by now.
function openPage(request) {
  return fetch(request, { cache: "no-store" }).catch(
    async (error) => (await caches.match(home, { cacheName: assets })) ?? Promise.reject(error),
  );
}

// A port on localhost passes from one program to the next.
async function leaveIfReplaced() {
  const reply = await fetch(location.href, { cache: "no-store", redirect: "manual" }).catch(() => null);
  if (!reply || HOST_IS_DOWN.includes(reply.status) || (await reply.text()).includes(SIGNATURE)) return;
  await self.registration.unregister();
  await deleteCaches();
}

self.addEventListener("install", (event) => event.waitUntil(store()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate") event.waitUntil(leaveIfReplaced());
  if (request.method !== "GET") return;
  const [address] = request.url.split(/[?#]/);
  if (address === home || address === `${home}index.html`) {
    event.respondWith(openPage(request));
  } else if (address.startsWith(assets)) {
    // These files never change, and no other program has their names.
    const cached = caches.match(address, { cacheName: assets });
    event.respondWith(cached.then((reply) => reply ?? fetch(request)));
  }
});
