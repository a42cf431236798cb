// Runs bytecode.py in the site's own Pyodide: the one Python that is sure to match the runtime.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { loadPyodide, version } from "pyodide";

const [site, cache] = process.argv.slice(2);
const compiled = `${cache}/stdlib-${version}.zip`;
const results = {
  "app.zip": `${site}/gridscope.zip`,
  "page.zip": `${site}/pyodide/python_stdlib.zip`,
  "whole.zip": `${site}/pyodide/whole_stdlib.zip`,
};

try {
  const python = await loadPyodide();
  python.FS.writeFile("source.zip", readFileSync(results["app.zip"]));
  if (existsSync(compiled)) python.FS.writeFile("whole.zip", readFileSync(compiled));
  python.runPython(readFileSync(new URL("bytecode.py", import.meta.url), "utf8"));
  writeFileSync(compiled, python.FS.readFile("whole.zip"));
  for (const [name, path] of Object.entries(results)) writeFileSync(path, python.FS.readFile(name));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
