// The build runs `node run_python.mjs PYODIDE FOLDER SCRIPT WORD...`. This runs a Python script
// under Pyodide, with the folder mounted at /site and the words as its arguments.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [indexURL, folder, script, ...words] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(`${indexURL}/pyodide.mjs`));
  // Without the columns that tracebacks underline, the bytecode is much smaller.
  const pyodide = await loadPyodide({ indexURL, env: { PYTHONNODEBUGRANGES: "1" } });
  pyodide.mountNodeFS("/site", folder);
  pyodide.pyimport("sys").argv.extend(words);
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(`Error: ${error.message.trim().split("\n").at(-1)}`);
  process.exit(1);
}
