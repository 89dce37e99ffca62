// Takes a tap or Return on the start-up picture, so that nobody has to wait to ask for a game.
const EVENTS = ["pointerdown", "pointerup", "click", "keydown"];

export class EarlyStart {
  #pad;
  #wanted = false;
  #begin = null;
  #runningSince = Infinity;

  constructor(pad) {
    this.#pad = pad;
    pad.showStart(pageText("play"), false);
    for (const type of EVENTS) addEventListener(type, this.#handle, true);
  }

  /** Calls `begin` if a game has been asked for. Input from now on belongs to the game. */
  finish(begin) {
    this.#begin = begin;
    this.#runningSince = performance.now();
    document.querySelector("#starting").textContent = "";
    if (this.#wanted) begin();
  }

  // An event that came while Python was loading arrives late, but has the time at which it came.
  #handle = (event) => {
    if (event.timeStamp > this.#runningSince || !document.querySelector("#message").hidden) return;
    const onPicture = event.type === "pointerup" && event.target.closest("#screen");
    const onButton = event.type === "click" && event.target.closest("#pad button");
    if (this.#begin) {
      event.stopImmediatePropagation();
      event.preventDefault();
    }
    if (this.#wanted || !(onPicture || onButton || event.key === "Enter")) return;
    this.#wanted = true;
    if (this.#begin) return this.#begin();
    document.querySelector("#starting").textContent = pageText("starting");
    this.#pad.showStart(pageText("starting"), true);
  };
}
