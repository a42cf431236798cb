// Fetches the packages that a user's code imports, and keeps them for use offline.

// The build writes here the packages' folder and the names that import them.
const BUILD = null;

const folder = new URL(`../${BUILD.folder}/`, import.meta.url).href;

// Imports into the worker's Pyodide whatever the sources ask for, but for the names that a helper
// file has taken. Call it between runs. Its errors are worded for the user.
export async function loadPackages(python, sources, helperNames = []) {
  const packages = python.pyimport("gridscope.checking.sandbox.packages");
  const wanted = packages.imported_by(python.toPy(sources), python.toPy(helperNames), python.toPy(BUILD.names));
  await Promise.all(packages.not_unpacked(wanted).toJs().map((name) => inTurn(name, () => install(packages, name))));
  try {
    packages.load(wanted);
  } catch (error) {
    throw new Error(`A package could not be imported: ${error.message.trim().split("\n").at(-1)}`);
  }
}

// Two workers start together, and the second is to find the package in the cache.
const inTurn = (name, work) => (navigator.locks ? navigator.locks.request(folder + name, work) : work());

// The cache is filled here, since the service worker may not be in control yet.
async function install(packages, name) {
  const address = `${folder}${name}.whl`;
  const cache = await self.caches?.open(folder).catch(() => null); // Storage may be blocked.
  const kept = await cache?.match(address);
  const wheel = await (kept ? kept.arrayBuffer() : download(name, address));
  if (!wheel || !packages.unpack(name, wheel)) {
    await cache?.delete(address);
    throw new Error(`Your code imports ${name}. ${await whyMissing()}`);
  }
  if (!kept) await cache?.put(address, new Response(wheel)).catch(() => {}); // Or it may be full.
}

async function download(name, address) {
  try {
    const reply = await fetch(address);
    return reply.ok ? await reply.arrayBuffer() : null;
  } catch {
    throw new Error(`Could not fetch ${name}, which needs the site on its first use. Check your connection.`);
  }
}

async function whyMissing() {
  const reply = await fetch(`${folder}missing.txt`, { cache: "no-store" }).catch(() => null);
  // Some hosts answer any unknown address with a page.
  const explained = reply?.ok && reply.headers.get("Content-Type")?.startsWith("text/plain");
  return explained ? reply.text() : "The site did not deliver it. Reload the page and try again.";
}
