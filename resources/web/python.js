// Downloads and starts Pyodide and the program, and reports the download's progress.
import { fetchPart, install, LateParts } from "./parts.js";
import { loadPyodide } from "./pyodide.mjs";

const { start, python, abi } = document.body.dataset;
const FOLDER = new URL(".", import.meta.url).href; // also the name of the service worker's cache
const [SCRIPT, WASM] = ["pyodide.asm.mjs", "pyodide.asm.wasm"];

/** Starts Python. Returns Pyodide, and the `LateParts` that downloads its remaining files. */
export async function loadPython(progress) {
  const sizes = JSON.parse(start)[document.documentElement.lang]; // by part
  const isUnpacked = await hasUnpackedRuntime().catch(() => false);
  if (isUnpacked) delete sizes.pyodide;
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  const count = (bytes) => progress((received += bytes) / total);
  const runtime = isUnpacked
    ? Promise.resolve({ script: FOLDER + SCRIPT, indexURL: FOLDER })
    : fetchPart("pyodide", count).then(unpackRuntime);
  const parts = Object.keys(sizes).filter((part) => part !== "pyodide");
  const files = Promise.all(parts.map((part) => fetchPart(part, count)));
  const [pyodide] = await Promise.all([runtime.then((where) => boot(where, files)), files]);
  pyodide.pyimport("gc").disable(); // importing makes no garbage; `PageShell` turns it on again
  const late = new LateParts(pyodide, parts);
  pyodide.pyimport("remake.shells.page.late_files").fetch_when_opened(late.missing, late.need);
  await late.loadStored().catch(console.warn);
  return { pyodide, late };
}

/** Says whether this version's service worker is there to serve what `unpackRuntime` stored. */
async function hasUnpackedRuntime() {
  if (!navigator.serviceWorker?.controller) return false;
  const cache = await caches.open(FOLDER);
  const found = [SCRIPT, WASM, "index.html"].map((name) => cache.match(FOLDER + name));
  return (await Promise.all(found)).every(Boolean);
}

/**
 * Returns addresses for Pyodide's two files, and stores them for later visits. A browser keeps
 * the code that it has compiled only for a file with a lasting address.
 */
function unpackRuntime(files) {
  // Pyodide would only log a warning about this, and then never finish loading.
  if (!WebAssembly.validate(files.get(`/${WASM}`))) throw new Error("this WebAssembly is too old");
  const address = (name, type) => {
    const blob = new Blob([files.get(`/${name}`)], { type });
    const stored = window.caches?.open(FOLDER);
    stored?.then((cache) => cache.put(FOLDER + name, new Response(blob))).catch(console.warn);
    return URL.createObjectURL(blob);
  };
  // The # makes the file name that Pyodide appends harmless.
  const indexURL = `${address(WASM, "application/wasm")}#`;
  return { script: address(SCRIPT, "text/javascript"), indexURL };
}

async function boot({ script, indexURL }, libraries) {
  return loadPyodide({
    createPyodideModule: (await import(script)).default,
    indexURL,
    stdLibURL: "data:,", // the standard library is already in our bundles
    packageBaseUrl: FOLDER,
    lockFileContents: { info: { abi_version: abi }, packages: {} },
    fsInit: async (FS) => (await libraries).forEach((files) => install(FS, files)),
    env: {
      LC_ALL: `${document.documentElement.lang}.UTF-8`,
      PYTHONPATH: `/lib/python${python}`,
      PYTHONOPTIMIZE: "2",
    },
  });
}
