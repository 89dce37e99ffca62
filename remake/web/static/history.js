// Keeps the game's place in the browser's history, so that a reload returns to it, and so that
// Back closes what is in front before it leaves the site.
//
// Each menu, dialog or replay that opens gets an entry, numbered by `depth`. The entry stays if
// the thing is closed in another way, and Back then passes over it.
export class GameHistory {
  #scene = history.state?.scene ?? "";
  #depth = history.state?.depth ?? 0;
  #address = new URL(location);
  #close = () => false;
  #visit = () => {};

  constructor() {
    this.#write();
    addEventListener("popstate", ({ state }) => this.#moved(state));
  }

  get scene() {
    return this.#scene;
  }

  get code() {
    return this.#address.hash.slice(1);
  }

  /** `close` must close what is in front and say if it could. `visit` gets a code that is typed. */
  listen(close, visit) {
    this.#close = close;
    this.#visit = visit;
  }

  setScene(scene) {
    this.#scene = scene;
    this.setCode(scene ? "" : this.code);
  }

  setCode(code) {
    this.#address.hash = code;
    this.#write();
  }

  keepPad() {
    this.#address.searchParams.set("pad", "1");
    this.#write();
  }

  /** Makes sure that Back can be used this many times without leaving the page. */
  allowBack(times) {
    while (this.#depth < times) {
      this.#depth++;
      this.#write("pushState");
    }
  }

  #moved(state) {
    const back = state?.depth < this.#depth;
    this.#depth = state?.depth ?? this.#depth + 1;
    if (!state) this.#address.hash = location.hash; // only a typed address makes such an entry
    this.#write();
    if (!state && this.code) this.#visit(this.code);
    if (back && !this.#close()) history.go(-1 - this.#depth);
  }

  #write(method = "replaceState") {
    try {
      history[method]({ scene: this.#scene, depth: this.#depth }, "", this.#address);
    } catch (error) {
      console.warn(error); // Safari limits how often this may be done
    }
  }
}
