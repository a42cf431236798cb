// What has to work before Python does: progress, failure and retry, and caching.
// A classic script, because a module would not load from disk to say that it cannot run there.
"use strict";

// The build writes here the size of each file that start-up fetches, and the modules it imports.
const BUILD = null;

const assets = new URL(".", document.currentScript.src).href;
const byId = (id) => document.getElementById(id);
const page = document.documentElement.dataset;
const nativeFetch = window.fetch.bind(window);

function fail(cause, canRetry = true) {
  if (page.state !== "loading") return;
  page.state = "failed";
  byId("loading-text").textContent = cause;
  byId("retry").hidden = !canRetry;
}

function failToStart(reason) {
  const lines = String(reason?.message ?? reason).trim().split("\n");
  fail(`Python could not start: ${lines.at(-1)}`);
}

// Start every download at once, and hand each to the runtime when it gets round to asking.
function prefetch() {
  const total = Object.values(BUILD.sizes).reduce((sum, size) => sum + size);
  let received = 0;
  async function count(stream) {
    const reader = stream.getReader();
    for (let chunk; !(chunk = await reader.read()).done; ) {
      byId("loading-bar").value = (0.85 * (received += chunk.value.length)) / total;
    }
  }
  const responses = new Map();
  for (const path of Object.keys(BUILD.sizes)) {
    const response = nativeFetch(assets + path);
    responses.set(assets + path, response);
    response
      .then((reply) => (reply.ok ? count(reply.clone().body) : Promise.reject(`status ${reply.status}`)))
      .catch((error) => fail(`Could not load ${path} (${error.message ?? error}). Check your connection.`));
  }
  window.fetch = (resource, options) => {
    const url = new URL(resource.url ?? resource, location.href).href;
    const response = responses.get(url);
    responses.delete(url);
    return response ?? nativeFetch(resource, options);
  };
  for (const path of BUILD.modules) {
    const onerror = () => fail(`Could not load ${path}. Check your connection.`);
    const link = { rel: "modulepreload", href: assets + path, onerror };
    document.head.append(Object.assign(document.createElement("link"), link));
  }
}

// PyScript opens a database of packages, and cannot start if storage is blocked. The page uses no
// packages, so until it is ready PyScript is shown an empty database.
const realDatabases = Object.getOwnPropertyDescriptor(window, "indexedDB");
function hideDatabases() {
  const request = (result) => ({
    set onsuccess(handler) {
      handler({ target: { result } });
    },
  });
  const store = { getAllKeys: () => request([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  Object.defineProperty(window, "indexedDB", { configurable: true, value: { open: () => request(database) } });
}

function cacheForOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  workers.addEventListener("message", ({ data }) => (byId("update").hidden = data === assets));
  workers.register("service-worker.js").catch(() => {}); // Without it, the page needs a network.
}

window.gridscope = {
  assets,
  ready() {
    window.fetch = nativeFetch;
    if (realDatabases) Object.defineProperty(window, "indexedDB", realDatabases);
    page.state = "ready";
    for (const element of document.querySelectorAll(".needs-python")) element.inert = false;
    setTimeout(cacheForOffline, 1000); // The first answer has the network and processor to itself.
  },
  nextFrame: () =>
    new Promise((resolve) => {
      requestAnimationFrame(() => setTimeout(resolve));
      setTimeout(resolve, 100); // A tab that is hidden meanwhile gets no frame.
    }),
  async copy(text) {
    const toast = document.createElement("span");
    try {
      await navigator.clipboard.writeText(text);
      toast.textContent = "Copied.";
    } catch {
      toast.textContent = "The browser refused to copy. Select the text and copy it yourself.";
    }
    byId("toast").replaceChildren(toast);
  },
};

for (const id of ["retry", "reload"]) byId(id).addEventListener("click", () => location.reload());
byId("no-script").remove();
byId("loading-text").textContent = "Loading Python. You can paste your input now.";

if (!BUILD) {
  fail("This is Gridscope's source, not the built page. Run `python run.py` in this folder.", false);
} else if (location.protocol === "file:") {
  fail("Browsers will not run Python from disk. Run `gridscope serve`, or put this folder on a web server.", false);
} else if (!window.WebAssembly) {
  fail("This browser has WebAssembly switched off, and Python needs it.", false);
} else {
  addEventListener("unhandledrejection", (event) => failToStart(event.reason));
  addEventListener("error", (event) => failToStart(event.error ?? event.message));
  addEventListener("DOMContentLoaded", () => window.earlyPastes || fail("Could not load early.js. Check your connection."));
  // The runtime reports some failures only on the console, and then waits for ever.
  for (const level of ["error", "warn"]) {
    const log = console[level];
    console[level] = (...parts) => {
      if (level === "error" || /instantiation failed/.test(parts[0])) failToStart(parts.join(" "));
      log(...parts);
    };
  }
  prefetch();
  hideDatabases();
  // Given stack switching, Pyodide runs every task on a stack of its own, where Chromium's garbage
  // collector can crash the tab. No task here needs one.
  delete WebAssembly.Suspending;
  import(`${assets}pyscript/core.js`).then(
    // This hook is turned into code with `Function`, which the security policy forbids.
    ({ hooks }) => hooks.worker.onBeforeRunAsync.clear(),
    failToStart,
  );
}
