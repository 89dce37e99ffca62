// Runs the game sixty times a second, whatever the display's rate, and also in a hidden tab.
const TICK = 1000 / 60;
const MAX_TICKS = 6; // per frame; on a machine that needs more, the game slows down
const HIDDEN_INTERVAL = 200; // milliseconds between updates of a hidden tab

export class GameLoop {
  #callPython;
  #afterFrame;
  #last = performance.now();
  #ticksDue = 0;

  constructor(callPython, afterFrame) {
    this.#callPython = callPython;
    this.#afterFrame = afterFrame;
  }

  start() {
    const frame = (now) => {
      this.#run(now, MAX_TICKS, "frame");
      requestAnimationFrame(frame);
    };
    this.#last = performance.now();
    requestAnimationFrame(frame);

    // A hidden tab gets no frames and its timers are slowed, but a worker's timers keep running.
    const timer = new Blob([`setInterval(() => postMessage(0), ${HIDDEN_INTERVAL})`]);
    new Worker(URL.createObjectURL(timer)).onmessage = () => {
      if (document.hidden) this.#run(performance.now(), 60, "hidden_frame");
    };
  }

  /**
   * Runs the next frame at once. Call it at the end of the handler of a tap or a key, because
   * WebKit lets a page copy, share, pick a file or fill the screen only inside such a handler.
   */
  frameInGesture = () => {
    this.#ticksDue = Math.max(this.#ticksDue - 1, -1);
    this.#callPython((page) => page.frame(1));
    this.#afterFrame();
  };

  #run(now, maxTicks, method) {
    const passed = Math.max(now - this.#last, 0) / TICK;
    // A 60 Hz display gets one tick in every frame, whatever the jitter of its clock.
    this.#ticksDue += Math.abs(passed - 1) < 0.08 ? 1 : passed;
    this.#last = now;
    const ticks = Math.max(Math.floor(this.#ticksDue + 0.01), 0);
    this.#ticksDue -= ticks;
    if (ticks) this.#callPython((page) => page[method](Math.min(ticks, maxTicks)));
    this.#afterFrame();
  }
}
