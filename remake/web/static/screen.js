// Sizes and paints the canvas, and converts between page and game coordinates.
const WIDTH = 640;
const HEIGHT = 480;

export class Screen {
  #canvas;
  #context;
  #frame; // the canvas's pixels, as RGBA
  #shown = null; // the game's last screen, as palette indices
  #drawStartUp = () => {};
  #palette = new Uint32Array(256);

  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("2d", { alpha: false });
    this.#fit();
    new ResizeObserver(() => this.#fit()).observe(canvas.parentElement);
  }

  /** Scales the canvas by a whole number of device pixels, unless it would then be too small. */
  #fit() {
    const canvas = this.#canvas;
    const density = devicePixelRatio;
    const room = canvas.parentElement.getBoundingClientRect();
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
    // At a fractional scale, draw larger and let the browser shrink it, which avoids moiré.
    const backing = sharp ? 1 : Math.ceil(scale);
    Object.assign(canvas, { width: WIDTH * backing, height: HEIGHT * backing });
    this.#frame = new ImageData(canvas.width, canvas.height);
    if (this.#shown) this.#paint(0, 0, WIDTH, HEIGHT);
    else this.#drawStartUp();
  }

  /** Shows the start-up picture, and returns a function that sets its progress bar. */
  startUp(url) {
    const picture = Object.assign(new Image(), { src: url });
    const [x, y, width, height] = document.body.dataset.bar.split(" ").map(Number);
    const context = this.#context;
    let filled = 0;
    const draw = () => {
      if (this.#shown) return;
      const backing = this.#canvas.width / WIDTH;
      context.setTransform(backing, 0, 0, backing, 0, 0);
      context.imageSmoothingEnabled = false;
      context.drawImage(picture, 0, 0);
      context.fillStyle = "#444";
      context.fillRect(x, y, filled, height);
    };
    picture.decode().then(
      () => {
        this.#drawStartUp = draw;
        draw();
      },
      () => {}, // the game can start without the picture
    );
    return (part) => {
      filled = Math.round(width * Math.min(part, 1));
      if (this.#drawStartUp === draw) context.fillRect(x, y, filled, height);
    };
  }

  usePalette(rgb) {
    const rgba = new Uint8Array(this.#palette.buffer).fill(255);
    rgb.forEach((level, place) => (rgba[place + Math.floor(place / 3)] = level));
    if (this.#shown) this.#paint(0, 0, WIDTH, HEIGHT);
  }

  /** Shows a new screen, repainting only the rectangle that changed. */
  show(indices) {
    const box = this.#shown ? changedBox(this.#shown, indices) : [0, 0, WIDTH, HEIGHT];
    (this.#shown ??= new Uint8Array(indices.length)).set(indices);
    if (box) this.#paint(...box);
  }

  #paint(left, top, right, bottom) {
    const backing = this.#frame.width / WIDTH;
    writePixels(this.#frame, this.#shown, this.#palette, left, top, right, bottom);
    const box = [left, top, right - left, bottom - top].map((length) => length * backing);
    this.#context.putImageData(this.#frame, 0, 0, ...box);
  }

  /** Returns a promise of a PNG of the last screen shown. */
  picture() {
    const frame = new ImageData(WIDTH, HEIGHT);
    writePixels(frame, this.#shown, this.#palette, 0, 0, WIDTH, HEIGHT);
    const size = { width: WIDTH, height: HEIGHT };
    const canvas = Object.assign(document.createElement("canvas"), size);
    canvas.getContext("2d").putImageData(frame, 0, 0);
    return new Promise((resolve) => canvas.toBlob(resolve));
  }

  setFullScreen(wanted, refused) {
    if (wanted) document.documentElement.requestFullscreen().catch(refused);
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  focus() {
    this.#canvas.focus({ preventScroll: true });
  }

  pointOf({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    return [((clientX - left) * WIDTH) / width, ((clientY - top) * HEIGHT) / height].map(Math.floor);
  }

  /** Returns the CSS that positions an element over a rectangle of the game's screen. */
  over(x, y, w, h) {
    const { left, top, width } = this.#canvas.getBoundingClientRect();
    const px = (length, from = 0) => `${from + (length * width) / WIDTH}px`;
    return { left: px(x, left), top: px(y, top), width: px(w), height: px(h) };
  }
}

/** Returns the left, top, right and bottom of the changed area, or null if nothing changed. */
function changedBox(...screens) {
  const [old, now] = screens.map((s) => new Int32Array(s.buffer, s.byteOffset, s.length / 4));
  const across = WIDTH / 4; // four pixels are compared at a time
  let [left, top, right, bottom] = [across, HEIGHT, 0, 0];
  for (let y = 0, place = 0; y < HEIGHT; y++) {
    for (let x = 0; x < across; x++, place++) {
      if (old[place] === now[place]) continue;
      if (x < left) left = x;
      if (x >= right) right = x + 1;
      if (y < top) top = y;
      bottom = y + 1;
    }
  }
  return bottom ? [4 * left, top, 4 * right, bottom] : null;
}

/** Converts a rectangle of palette indices to RGBA in a frame, enlarging it to fit. */
function writePixels({ data, width }, indices, palette, left, top, right, bottom) {
  const pixels = new Uint32Array(data.buffer);
  const times = width / WIDTH;
  for (let y = top; y < bottom; y++) {
    const start = (y * width + left) * times;
    let end = start;
    for (let x = left; x < right; x++) {
      const color = palette[indices[y * WIDTH + x]];
      for (let n = 0; n < times; n++) pixels[end++] = color;
    }
    for (let n = 1; n < times; n++) pixels.copyWithin(start + n * width, start, end);
  }
}
