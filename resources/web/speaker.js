// Sounds, from the first touch or key on: no browser allows them sooner.
export class Speaker {
  #context = new AudioContext(); // now, since making one would hold up the first click
  #samples = new Map();

  constructor() {
    for (const type of ["pointerdown", "pointerup", "keydown"]) {
      addEventListener(type, () => this.#wake());
    }
  }

  #wake() {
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
