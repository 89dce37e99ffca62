// The canvas: its size, its pixels, and where a pointer is on it.
const WIDTH = 640;
const HEIGHT = 480;

export class Screen {
  #canvas;
  #source = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  #frame = new ImageData(WIDTH, HEIGHT);
  #palette = new Uint32Array(256);

  constructor(canvas) {
    this.#canvas = canvas;
    this.#fit();
    new ResizeObserver(() => this.#fit()).observe(document.body);
  }

  /** A whole number of the display's own pixels to each of ours, unless that would be tiny. */
  #fit() {
    const canvas = this.#canvas;
    const density = devicePixelRatio;
    const room = document.body.getBoundingClientRect();
    const largest = Math.min(room.width / WIDTH, room.height / HEIGHT) * density;
    const whole = Math.floor(largest + 0.001);
    const sharp = whole >= density;
    const scale = sharp ? whole : largest;
    const centred = (length, size) => `${Math.floor((length * density - size * scale) / 2) / density}px`;
    Object.assign(canvas.style, {
      left: centred(room.width, WIDTH),
      top: centred(room.height, HEIGHT),
      width: `${(WIDTH * scale) / density}px`,
      height: `${(HEIGHT * scale) / density}px`,
      imageRendering: sharp ? "pixelated" : "auto",
    });
    // Between whole numbers, enlarge sharply and shrink smoothly: dithers then show no moiré.
    const backing = sharp ? 1 : Math.ceil(scale);
    Object.assign(canvas, { width: WIDTH * backing, height: HEIGHT * backing });
    this.#present();
  }

  #present() {
    const context = this.#canvas.getContext("2d", { alpha: false });
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#source, 0, 0, this.#canvas.width, this.#canvas.height);
  }

  /** Shows the start-up screen. What it returns fills the bar, and resolves once that is seen. */
  startUp(url) {
    const picture = Object.assign(new Image(), { src: url });
    const [x, y, width, height] = document.body.dataset.bar.split(" ").map(Number);
    const context = this.#source.getContext("2d");
    let filled = 0;
    const draw = () => {
      context.drawImage(picture, 0, 0);
      context.fillStyle = "#444";
      context.fillRect(x, y, filled, height);
      this.#present();
    };
    const loaded = picture.decode().then(draw, () => {});
    return async (part) => {
      await loaded;
      const now = Math.round(width * Math.min(part, 1));
      if (now <= filled || !picture.naturalWidth) return;
      filled = now;
      draw();
      if (!document.hidden) await new Promise((resolve) => setTimeout(resolve, 17));
    };
  }

  usePalette(rgb) {
    const rgba = new Uint8Array(this.#palette.buffer).fill(255);
    rgb.forEach((level, place) => (rgba[place + Math.floor(place / 3)] = level));
  }

  show(indices) {
    const pixels = new Uint32Array(this.#frame.data.buffer);
    const palette = this.#palette;
    for (let place = 0; place < pixels.length; place++) pixels[place] = palette[indices[place]];
    this.#source.getContext("2d").putImageData(this.#frame, 0, 0);
    this.#present();
  }

  /** A PNG of what was last shown. */
  picture() {
    return new Promise((resolve) => this.#source.toBlob(resolve));
  }

  fill(wanted, refused) {
    if (wanted) document.documentElement.requestFullscreen().catch(refused);
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return [((clientX - left) * WIDTH) / width, ((clientY - top) * HEIGHT) / height].map(Math.floor);
  }

  /** The style that lays something over that part of the screen. */
  over(x, y, w, h) {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    const px = (length, from = 0) => `${from + (length * width) / WIDTH}px`;
    return { left: px(x, left), top: px(y, top), width: px(w), height: px(h) };
  }
}
