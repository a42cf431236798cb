// Runs `pyodide py-compile` on a folder of wheels. Bytecode suits only the Python that wrote it, so
// the command runs in the site's own Pyodide.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [compiler, wheels] = process.argv.slice(2);
const read = (folder, name) => new Uint8Array(readFileSync(`${folder}/${name}`));

try {
  const python = await loadPyodide();
  for (const name of readdirSync(compiler)) {
    python.unpackArchive(read(compiler, name), "wheel", { extractDir: "/compiler" });
  }
  python.FS.mkdir("/wheels");
  for (const name of readdirSync(wheels)) {
    python.FS.writeFile(`/wheels/${name}`, read(wheels, name));
    rmSync(`${wheels}/${name}`);
  }
  python.runPython(`
    import sys
    sys.path.append("/compiler")
    from pyodide_build.cli.py_compile import main
    main(["/wheels", "--silent"], standalone_mode=False)
  `);
  for (const name of python.FS.readdir("/wheels").filter((name) => name.endsWith(".whl"))) {
    writeFileSync(`${wheels}/${name}`, python.FS.readFile(`/wheels/${name}`));
  }
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
