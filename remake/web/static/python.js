// Downloads and starts Pyodide and the program, and reports the progress.
import { fetchPart, install, LateParts } from "./parts.js";
import { loadPyodide } from "./pyodide.mjs";

const { start, python, abi } = document.body.dataset;
const FOLDER = new URL(".", import.meta.url).href; // also the name of the service worker's cache
const [SCRIPT, WASM] = ["pyodide.asm.mjs", "pyodide.asm.wasm"];
// Importing blocks the page, so it is done in steps, between which a tap can be answered.
const IMPORTS = `numpy msgspec remake.ayafuda remake.toolbox.canvas remake.toolbox.desktop remake.ai
  remake.storage remake.scenes.services remake.net.client remake.app.games`.split(/\s+/);
const DOWNLOADING = 0.7; // its share of the progress bar

/** Lets the browser handle input and paint. A timer would wait longer than that needs. */
function yieldToBrowser() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => (port1.onmessage = resolve));
}

/** Returns Pyodide, the page's Python module, and the `LateParts` that gets the other files. */
export async function loadPython(progress) {
  const sizes = JSON.parse(start)[document.documentElement.lang]; // by part
  const isUnpacked = await hasUnpackedRuntime().catch(() => false);
  if (isUnpacked) delete sizes.pyodide;
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  const count = (bytes) => progress((DOWNLOADING * (received += bytes)) / total);
  const runtime = isUnpacked
    ? Promise.resolve({ script: FOLDER + SCRIPT, indexURL: FOLDER })
    : fetchPart("pyodide", count).then(unpackRuntime);
  const parts = Object.keys(sizes).filter((part) => part !== "pyodide");
  const files = Promise.all(parts.map((part) => fetchPart(part, count)));
  const [pyodide] = await Promise.all([runtime.then((where) => boot(where, files)), files]);
  await yieldToBrowser();
  pyodide.pyimport("gc").disable(); // importing makes no garbage; `PageShell` turns it on again
  const late = new LateParts(pyodide, parts);
  pyodide.pyimport("remake.shells.page.late_files").fetch_when_opened(late.missing, late.need);
  await late.loadStored().catch(console.warn);
  for (const [step, name] of IMPORTS.entries()) {
    await yieldToBrowser();
    pyodide.pyimport(name);
    progress(DOWNLOADING + ((1 - DOWNLOADING) * (step + 1)) / IMPORTS.length);
  }
  return { pyodide, late, shell: pyodide.pyimport("remake.shells.page.page") };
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
    fsInit: async (FS) => {
      for (const files of await libraries) install(FS, files);
      await yieldToBrowser();
    },
    env: {
      LC_ALL: `${document.documentElement.lang}.UTF-8`,
      PYTHONPATH: `/lib/python${python}`,
      PYTHONOPTIMIZE: "2",
    },
  });
}
