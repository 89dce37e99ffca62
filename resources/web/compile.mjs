// The build runs `node compile.mjs PYODIDE FOLDER`, which writes a .pyc beside every .py.
import { pathToFileURL } from "node:url";

const [indexURL, root] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(`${indexURL}/pyodide.mjs`));
  const pyodide = await loadPyodide({ indexURL });
  pyodide.mountNodeFS("/site", root);
  pyodide.runPython(`
    import compileall, py_compile
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    assert compileall.compile_dir(
        "/site", stripdir="/site", legacy=True, optimize=2, quiet=1, invalidation_mode=unchecked
    )
  `);
} catch (error) {
  console.error(`Error: ${error.message}`);
  process.exit(1);
}
