// A second Python, with the whole standard library, for the user's code alone.
const assets = new URL(".", import.meta.url).href;

async function start() {
  const { loadPyodide } = await import(`${assets}pyodide/pyodide.mjs`);
  const archive = fetch(`${assets}gridscope.zip`).then((reply) => reply.bytes());
  const python = await loadPyodide({ stdLibURL: `${assets}pyodide/whole_stdlib.zip` });
  python.FS.writeFile("/gridscope.zip", await archive);
  python.runPython("import sys; sys.path.insert(0, '/gridscope.zip')");
  return python.pyimport("gridscope.checking.sandbox").serve;
}

const report = (error) => postMessage({ fatal: String(error.message ?? error) });

start().then((serve) => {
  onmessage = ({ data }) => {
    try {
      postMessage({ reply: serve(data) });
    } catch (error) {
      report(error);
    }
  };
  postMessage({ reply: "ready" });
}, report);
