// Runs bytecode.py in the site's own Pyodide: the one Python that is sure to match the runtime.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { loadPyodide, version } from "pyodide";

const [site, cache] = process.argv.slice(2);
const script = readFileSync(new URL("bytecode.py", import.meta.url), "utf8");
const kept = (name) => `${cache}/${version}-${createHash("sha1").update(script).digest("hex")}-${name}`;
const libraries = ["page.zip", "whole.zip"];
const results = {
  "app.zip": `${site}/gridscope.zip`,
  "later.zip": `${site}/later.zip`,
  "worker.zip": `${site}/worker.zip`,
  "page.zip": `${site}/pyodide/python_stdlib.zip`,
  "whole.zip": `${site}/pyodide/whole_stdlib.zip`,
};

try {
  // Tracebacks keep their lines. Their columns would be a tenth of the bytecode.
  const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
  python.FS.writeFile("source.zip", readFileSync(results["app.zip"]));
  for (const name of libraries) {
    if (existsSync(kept(name))) python.FS.writeFile(name, readFileSync(kept(name)));
  }
  python.runPython(script);
  for (const name of libraries) writeFileSync(kept(name), python.FS.readFile(name));
  for (const [name, path] of Object.entries(results)) writeFileSync(path, python.FS.readFile(name));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
