// Fetches Pyodide and the program, counting the bytes as they come.
import { loadPyodide } from "./pyodide.mjs";

export class NotLoaded extends Error {}

const { total, python, abi } = document.body.dataset;
const here = (name) => new URL(name, import.meta.url).href;

export function loadPython(progress) {
  let received = 0;
  async function counted(request) {
    try {
      const response = await request;
      if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
      for (const reader = response.clone().body.getReader(); ; ) {
        const { value, done } = await reader.read();
        if (done) return response;
        progress((received += value.length) / total);
      }
    } catch (cause) {
      throw new NotLoaded(cause.message);
    }
  }

  return new Promise((resolve, reject) => {
    // Pyodide tells nobody how this download goes, and would wait for ever if it failed.
    const { instantiate, instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (request, imports) =>
      counted(request)
        .then(async (response) =>
          response.headers.get("Content-Type") === "application/wasm"
            ? instantiateStreaming(response, imports)
            : instantiate(await response.arrayBuffer(), imports),
        )
        .catch(reject);

    const bundle = counted(fetch(here("python.bin"))).then(({ body }) =>
      new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
    );
    bundle.catch(reject);
    loadPyodide({
      indexURL: here("."),
      packageBaseUrl: here("."),
      lockFileContents: { info: { abi_version: abi }, packages: {} },
      stdLibURL: "data:,", // it is in the bundle
      fsInit: async (FS) => unpack(FS, new Uint8Array(await bundle)),
      env: {
        LC_ALL: `${document.documentElement.lang}.UTF-8`,
        PYTHONPATH: `/lib/python${python}`,
        PYTHONOPTIMIZE: "2",
      },
    }).then(resolve, reject);
  });
}

/** The bundle is as remake/web/build.py describes it. */
function unpack(FS, bytes) {
  let place = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, place)));
  let made = "";
  for (const [path, size] of Object.entries(sizes)) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== made) FS.mkdirTree((made = folder));
    FS.writeFile(path, bytes.subarray(place, (place += size)), { canOwn: true });
  }
}
