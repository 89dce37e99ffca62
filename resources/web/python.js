// Downloads and starts Pyodide and the program, and reports the download's progress.
import { loadPyodide } from "./pyodide.mjs";

export class NotLoaded extends Error {}

const { bundles, total, python, abi } = document.body.dataset;

export async function loadPython(progress) {
  let received = 0;
  const count = (bytes) => progress((received += bytes) / total);
  const [runtime, ...libraries] = bundles.split(" ").map((name) => fetchBundle(name, count));
  const files = Promise.all(libraries);
  const [pyodide] = await Promise.all([runtime.then((parts) => boot(parts, files)), files]);
  return pyodide;
}

async function boot(parts, libraries) {
  const wasm = parts.get("/pyodide.asm.wasm");
  // Pyodide would only log a warning about this, and then never finish loading.
  if (!WebAssembly.validate(wasm)) throw new Error("this WebAssembly is too old");
  const address = (bytes, type) => URL.createObjectURL(new Blob([bytes], { type }));
  const script = await import(address(parts.get("/pyodide.asm.mjs"), "text/javascript"));
  return loadPyodide({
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
}

/** Downloads a bundle and returns its files by path. remake/web/build.py has the format. */
async function fetchBundle(name, count) {
  let bytes;
  try {
    const response = await fetch(new URL(name, import.meta.url));
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    const transform = (chunk, out) => (count(chunk.length), out.enqueue(chunk));
    const unpacked = response.body
      .pipeThrough(new TransformStream({ transform }))
      .pipeThrough(new DecompressionStream("gzip"));
    bytes = new Uint8Array(await new Response(unpacked).arrayBuffer());
  } catch (cause) {
    throw new NotLoaded(cause.message);
  }
  let offset = bytes.indexOf(10) + 1; // just after the first line
  const sizes = Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset))));
  return new Map(sizes.map(([path, size]) => [path, bytes.subarray(offset, (offset += size))]));
}

function install(FS, files) {
  let lastFolder = "";
  for (const [path, bytes] of files) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== lastFolder) FS.mkdirTree(folder);
    lastFolder = folder;
    FS.writeFile(path, bytes, { canOwn: true });
  }
}
