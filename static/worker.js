// A second Python, with the whole standard library, for the user's code alone.
import { loadPackages } from "./packages.js";

const assets = new URL(".", import.meta.url).href;
const SIGINT = 2;
const LOOKS_PER_CLOCK = 64; // Python looks very often, and the clock is slow to read.

// Python looks into this "buffer" for a signal as it runs. So a run that is out of time gets a
// KeyboardInterrupt, with its output and its line, though the page cannot share memory with us.
let deadline = Infinity;
let looks = 0;
const alarm = {
  get 0() {
    if (++looks % LOOKS_PER_CLOCK || performance.now() < deadline) return 0;
    deadline = Infinity;
    return SIGINT;
  },
  set 0(_) {},
};

async function start() {
  const { loadPyodide } = await import(`${assets}pyodide/pyodide.mjs`);
  const archive = fetch(`${assets}worker.zip`).then((reply) => reply.arrayBuffer());
  const python = await loadPyodide({ stdLibURL: `${assets}pyodide/whole_stdlib.zip` });
  python.FS.writeFile("/gridscope.zip", new Uint8Array(await archive));
  python.runPython("import sys; sys.path.insert(0, '/gridscope.zip')");
  python.setInterruptBuffer(alarm);
  const { serve } = python.pyimport("gridscope.checking.sandbox");
  return async ({ sources, helpers, program, text, seconds, mostOutput, answers, plan }) => {
    deadline = sources ? Infinity : performance.now() + 1000 * seconds;
    if (!sources) return serve(program, text, mostOutput, answers, plan);
    await loadPackages(python, sources, helpers);
    return "loaded";
  };
}

const report = (error) => postMessage({ fatal: String(error.message ?? error) });

start().then((serve) => {
  onmessage = ({ data }) => serve(data).then((reply) => postMessage({ reply }), report);
  postMessage({ reply: "ready" });
}, report);
