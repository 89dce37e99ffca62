// Keeps a folder of Python's file system in IndexedDB.
//
// The tab that was opened last owns it. Every write checks that in the same transaction, so an
// older tab can spoil nothing, even one that slept through the news.
const NAME = "ayafuda";
const PATIENCE = 5000; // milliseconds, for a database that neither opens nor refuses

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Storage {
  #FS;
  #folder;
  #replaced;
  #me = `${Date.now()} ${Math.random()}`;
  #database = null;
  #changed = new Set();
  #unsaved = new Set(); // refused, and to be tried again with the next change
  #refuse;
  #refusal = new Promise((resolve) => (this.#refuse = resolve));
  saved = Promise.resolve();

  constructor(FS, folder, replaced) {
    this.#FS = FS;
    this.#folder = folder;
    this.#replaced = replaced;
    FS.mkdirTree(folder);
  }

  /** It is called once at most. */
  onRefusal(call) {
    this.#refusal.then(call);
  }

  async load() {
    try {
      await this.#open();
      const transaction = this.#transaction();
      transaction.objectStore("owner").put(this.#me, 0);
      const files = await result(transaction.objectStore("files").getAll());
      for (const { path, bytes, time } of files) {
        this.#FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.#FS.writeFile(path, bytes, { canOwn: true });
        this.#FS.utime(path, time, time); // records are listed by it
      }
      const news = new BroadcastChannel(NAME);
      news.onmessage = () => this.#write([]);
      news.postMessage(0);
      this.#watch();
    } catch (error) {
      console.warn(error);
      this.#refuse();
    }
  }

  /** Call after each frame. What changed in it is stored together, or not at all. */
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
    const late = new Promise((_, reject) => setTimeout(reject, PATIENCE));
    this.#database = await Promise.race([result(request), late]);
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
        await this.#open(); // a phone closes the database of a tab that sleeps
        transaction = this.#transaction();
      }
      const owner = await result(transaction.objectStore("owner").get(0));
      if (owner && owner !== this.#me) return this.#replaced();
      const store = transaction.objectStore("files");
      for (const file of files) file.bytes ? store.put(file) : store.delete(file.path);
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
    } catch (error) {
      console.warn(error);
      for (const path of paths) this.#unsaved.add(path);
      this.#refuse();
    }
  }

  #read(path) {
    const FS = this.#FS;
    const { exists, object } = FS.analyzePath(path);
    if (!exists || !FS.isFile(object.mode)) return { path };
    return { path, bytes: FS.readFile(path), time: FS.stat(path).mtime.getTime() };
  }

  /** Emscripten's own IDBFS notices a file only when it is closed, and a record stays open. */
  #watch() {
    const FS = this.#FS;
    const changes = {
      write: (_, stream) => [stream.path],
      open: (stream) => (stream.flags & 3 ? [stream.path] : []), // to write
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
