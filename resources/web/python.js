// Downloads and starts Pyodide and the program, and reports the download's progress.
import { fetchPart, install, LateParts } from "./parts.js";
import { loadPyodide } from "./pyodide.mjs";

const { start, python, abi } = document.body.dataset;

/** Starts Python. Returns Pyodide, and the `LateParts` that downloads its remaining files. */
export async function loadPython(progress) {
  const sizes = JSON.parse(start)[document.documentElement.lang]; // by part, with Pyodide first
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  const count = (bytes) => progress((received += bytes) / total);
  const [runtime, ...libraries] = Object.keys(sizes).map((part) => fetchPart(part, count));
  const files = Promise.all(libraries);
  const [pyodide] = await Promise.all([runtime.then((parts) => boot(parts, files)), files]);
  pyodide.pyimport("gc").disable(); // importing makes no garbage; `PageShell` turns it on again
  const late = new LateParts(pyodide, Object.keys(sizes));
  pyodide.pyimport("remake.shells.page.late_files").fetch_when_opened(late.missing, late.need);
  await late.loadStored().catch(console.warn);
  return { pyodide, late };
}

async function boot(parts, libraries) {
  const wasm = parts.get("/pyodide.asm.wasm");
  const address = (bytes, type) => URL.createObjectURL(new Blob([bytes], { type }));
  const script = await import(address(parts.get("/pyodide.asm.mjs"), "text/javascript"));
  const loading = loadPyodide({
    createPyodideModule: script.default,
    // The # makes the file name that Pyodide appends harmless.
    indexURL: `${address(wasm, "application/wasm")}#`,
    stdLibURL: "data:,", // the standard library is already in our bundles
    packageBaseUrl: new URL(".", import.meta.url).href,
    lockFileContents: { info: { abi_version: abi }, packages: {} },
    fsInit: async (FS) => (await libraries).forEach((files) => install(FS, files)),
    env: {
      LC_ALL: `${document.documentElement.lang}.UTF-8`,
      PYTHONPATH: `/lib/python${python}`,
      PYTHONOPTIMIZE: "2",
    },
  });
  // Pyodide would only log a warning about this, and then never finish loading.
  await new Promise((resolve) => setTimeout(resolve)); // first let the browser begin to compile
  if (!WebAssembly.validate(wasm)) throw new Error("this WebAssembly is too old");
  return loading;
}
