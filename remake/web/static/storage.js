// Keeps a folder of Python's file system in IndexedDB.
//
// Only the tab that was opened last may write. Every write checks that in the same transaction,
// so an older tab cannot overwrite anything, even if it missed the newer tab's announcement.
const NAME = "ayafuda";
const OPEN_TIMEOUT = 5000; // milliseconds to wait for the database to open

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let isKept = false;
let installOffer = null;
navigator.storage?.persisted?.().then((kept) => (isKept ||= kept), console.warn);
addEventListener("beforeinstallprompt", (event) => (installOffer = event));
addEventListener("appinstalled", () => keeping.keep_data());

/** What the game can ask about how long the browser keeps its data. Plain HTTP offers little. */
export const keeping = {
  keep_data: () => void navigator.storage?.persist?.().then((kept) => (isKept = kept), console.warn),
  // Safari never clears the data of a page that was added to the home screen.
  data_is_kept: () => isKept || navigator.standalone === true,
  way_to_install: () =>
    installOffer ? "install" : navigator.standalone === false ? "home_screen" : "",
  install() {
    installOffer?.prompt().catch(console.warn);
    installOffer = null; // it can be used only once
  },
};

export class Storage {
  #FS;
  #folder;
  #onOtherTab;
  #tabId = `${Date.now()} ${Math.random()}`;
  #database = null;
  #changed = new Set();
  #unsaved = new Set(); // paths whose write failed, to be retried with the next change
  #reportFailure;
  #failure = new Promise((resolve) => (this.#reportFailure = resolve));
  saved = Promise.resolve();

  constructor(FS, folder, onOtherTab) {
    this.#FS = FS;
    this.#folder = folder;
    this.#onOtherTab = onOtherTab;
    FS.mkdirTree(folder);
  }

  /** Registers a function to call the first time that loading or saving fails. */
  onFailure(call) {
    this.#failure.then(call);
  }

  async load() {
    try {
      await this.#open();
      const transaction = this.#transaction();
      transaction.objectStore("owner").put(this.#tabId, 0);
      const files = await result(transaction.objectStore("files").getAll());
      for (const { path, bytes, time } of files) {
        this.#FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.#FS.writeFile(path, bytes, { canOwn: true });
        this.#FS.utime(path, time, time); // so that the index of the records stays valid
      }
      const channel = new BroadcastChannel(NAME);
      channel.onmessage = () => this.#write([]);
      channel.postMessage(0);
      this.#watch();
    } catch (error) {
      console.warn(error);
      this.#reportFailure();
    }
  }

  /** Stores the files that changed, all or none of them. This is called after each frame. */
  save() {
    if (!this.#changed.size) return;
    const paths = new Set([...this.#unsaved, ...this.#changed]);
    this.#changed.clear();
    this.#unsaved.clear();
    this.saved = this.#write([...paths]);
  }

  async #open() {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("owner");
      request.result.createObjectStore("files", { keyPath: "path" });
    };
    const timeout = new Promise((_, reject) => setTimeout(reject, OPEN_TIMEOUT));
    this.#database = await Promise.race([result(request), timeout]);
  }

  #transaction() {
    return this.#database.transaction(["owner", "files"], "readwrite");
  }

  async #write(paths) {
    const files = paths.map((path) => this.#read(path));
    try {
      let transaction;
      try {
        transaction = this.#transaction();
      } catch {
        await this.#open(); // a phone closes a sleeping tab's database
        transaction = this.#transaction();
      }
      const owner = await result(transaction.objectStore("owner").get(0));
      if (owner && owner !== this.#tabId) return this.#onOtherTab();
      const store = transaction.objectStore("files");
      for (const file of files) {
        if (file.bytes) store.put(file);
        else store.delete(file.path);
      }
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      console.warn(error);
      for (const path of paths) this.#unsaved.add(path);
      this.#reportFailure();
    }
  }

  #read(path) {
    const FS = this.#FS;
    const { exists, object } = FS.analyzePath(path);
    if (!exists || !FS.isFile(object.mode)) return { path };
    return { path, bytes: FS.readFile(path), time: FS.stat(path).mtime.getTime() };
  }

  /** Tracks changed files. Emscripten's IDBFS would miss a record, which is never closed. */
  #watch() {
    const FS = this.#FS;
    const changes = {
      write: (_, stream) => [stream.path],
      open: (stream) => (stream.flags & 3 ? [stream.path] : []), // opened for writing
      rename: (_, from, to) => [from, to],
      unlink: (_, path) => [path],
    };
    for (const [name, pathsOf] of Object.entries(changes)) {
      const original = FS[name];
      FS[name] = (...values) => {
        const outcome = original.apply(FS, values);
        for (const path of pathsOf(outcome, ...values)) {
          if (path?.startsWith(`${this.#folder}/`)) this.#changed.add(path);
        }
        return outcome;
      };
    }
  }
}
