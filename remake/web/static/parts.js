// Downloads Python's files in bundles called parts, which remake/web/parts.py describes.
export class NotLoaded extends Error {}

const addressOf = (part) => new URL(`${part}.bin`, import.meta.url).href;

/** Downloads a bundle and returns its files by path. `count` gets the size of each chunk. */
export async function fetchPart(part, count = () => {}) {
  try {
    const response = await fetch(addressOf(part));
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    const transform = (chunk, out) => (count(chunk.length), out.enqueue(chunk));
    const unpacked = response.body
      .pipeThrough(new TransformStream({ transform }))
      .pipeThrough(new DecompressionStream("gzip"));
    return filesIn(new Uint8Array(await new Response(unpacked).arrayBuffer()));
  } catch (cause) {
    throw new NotLoaded(cause.message);
  }
}

function filesIn(bytes) {
  let offset = bytes.indexOf(10) + 1; // just after the first line
  const sizes = Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset))));
  return new Map(sizes.map(([path, size]) => [path, bytes.subarray(offset, (offset += size))]));
}

export function install(FS, files) {
  let lastFolder = "";
  for (const [path, bytes] of files) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== lastFolder) FS.mkdirTree(folder);
    lastFolder = folder;
    FS.writeFile(path, bytes, { canOwn: true });
  }
}

/** Fetches bundles after the start. Until a bundle arrives, its files exist but are empty. */
export class LateParts {
  #pyodide;
  #partOf = new Map(); // by the path of each file that has not arrived

  /** `present` names the bundles that have been installed already. */
  constructor(pyodide, present) {
    this.#pyodide = pyodide;
    const { FS } = pyodide;
    const late = JSON.parse(FS.readFile("/late.json", { encoding: "utf8" }));
    for (const [part, paths] of Object.entries(late)) {
      if (!present.includes(part)) for (const path of paths) this.#partOf.set(path, part);
    }
    install(FS, this.missing.map((path) => [path, ""]));
  }

  get missing() {
    return [...this.#partOf.keys()];
  }

  /** Fetches a bundle of files in the background, and returns false if that fails. */
  async prefetch(part) {
    const isMissing = () => [...this.#partOf.values()].includes(part);
    if (isMissing()) await fetchPart(part).then((files) => this.#install(files), console.warn);
    return !isMissing();
  }

  /** Installs the bundles that the service worker has stored. WebKit's synchronous requests bypass
   * the worker, so `need` could not get them offline. */
  async loadStored() {
    if (!navigator.serviceWorker?.controller) return;
    const cache = await caches.open(new URL(".", import.meta.url).href);
    const stored = new Set((await cache.keys()).map((request) => request.url));
    const parts = [...new Set(this.#partOf.values())].filter((part) => stored.has(addressOf(part)));
    await Promise.all(parts.map((part) => this.prefetch(part)));
  }

  /** Makes sure that a file has arrived, blocking if need be. Returns false if that fails. */
  need = (path) => {
    const part = this.#partOf.get(path);
    if (!part) return true;
    try {
      const request = new XMLHttpRequest();
      request.open("GET", addressOf(part), false);
      request.overrideMimeType("text/plain; charset=x-user-defined"); // one character a byte
      request.send();
      if (request.status !== 200) return false;
      this.#install(filesIn(this.#gunzip(Uint8Array.from(request.response, (c) => c.charCodeAt()))));
    } catch (error) {
      console.warn(error);
      return false;
    }
    if (navigator.serviceWorker?.controller) fetch(addressOf(part)).catch(() => {}); // to store it
    return true;
  };

  /** Decompresses gzip data with Python, because the browser can only do so asynchronously. */
  #gunzip(bytes) {
    const packed = this.#pyodide.toPy(bytes);
    const unpacked = this.#pyodide.pyimport("zlib").decompress(packed, 31);
    try {
      return unpacked.toJs();
    } finally {
      for (const proxy of [packed, unpacked]) proxy.destroy();
    }
  }

  #install(files) {
    install(this.#pyodide.FS, [...files].filter(([path]) => this.#partOf.delete(path)));
  }
}
