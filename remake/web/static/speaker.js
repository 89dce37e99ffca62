// Plays sounds. Browsers allow that only after the first click, tap or key press.
export class Speaker {
  #context = new AudioContext(); // made now, since making it would delay the first click
  #samples = new Map();

  constructor() {
    for (const type of ["pointerdown", "pointerup", "keydown"]) {
      addEventListener(type, () => this.#resume(), true); // the pad stops its events from bubbling
    }
  }

  #resume() {
    if (navigator.userActivation?.hasBeenActive === false) return;
    if (this.#context.state !== "running") this.#context.resume();
  }

  async play(name, gain, read) {
    const context = this.#context;
    if (context.state !== "running") return;
    if (!this.#samples.has(name)) this.#samples.set(name, context.decodeAudioData(read().buffer));
    const voice = new AudioBufferSourceNode(context, { buffer: await this.#samples.get(name) });
    voice.connect(new GainNode(context, { gain })).connect(context.destination);
    voice.start();
  }
}
