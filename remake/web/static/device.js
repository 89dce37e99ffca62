// Asks the browser for offline use and a wake lock. Plain HTTP offers neither.

/** Stores the site for use without a network, and calls `onStored` when that is done. */
export function installWorker(onStored) {
  navigator.serviceWorker?.addEventListener("controllerchange", onStored);
  navigator.serviceWorker?.register("ayafuda-worker.js").catch(console.warn);
}

/** Keeps the screen awake while wanted. The browser drops the lock when the page is hidden. */
export class WakeLock {
  #wanted = false;
  #held = Promise.resolve(null);

  constructor() {
    // Safari may refuse the lock unless it is asked for during a tap.
    for (const type of ["visibilitychange", "pointerup"]) {
      addEventListener(type, () => this.set(this.#wanted), true);
    }
  }

  set(wanted) {
    this.#wanted = wanted;
    this.#held = this.#held.then((lock) => this.#update(lock)).catch(() => null);
  }

  async #update(lock) {
    if (!this.#wanted) return void (await lock?.release());
    if (lock && !lock.released) return lock;
    return document.hidden ? null : navigator.wakeLock?.request("screen");
  }
}
