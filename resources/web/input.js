// The mouse, fingers, keys and typed text, handed to Python as they come.
const NOTCH = 60; // pixels of scrolling to a step of the wheel

export function listen(screen, typing, attempt) {
  const playing = () => document.querySelector("#message").hidden;
  function point(event, down) {
    const touch = event.pointerType !== "mouse";
    attempt((page) => page.input.point(...screen.pointOf(event), down, touch, event.shiftKey));
  }
  let down = false;
  const on = (type, handle) =>
    addEventListener(type, (event) => playing() && handle(event), { passive: false });
  const onPointer = (type, handle) => on(type, (event) => event.isPrimary && handle(event));

  onPointer("pointerdown", (event) => {
    if (event.button !== 0) return;
    typing.commit();
    if (event.pointerType !== "mouse" && typing.wakesAt(...screen.pointOf(event))) return;
    document.body.setPointerCapture(event.pointerId);
    point(event, (down = true));
  });
  onPointer("pointermove", (event) => point(event, down));
  onPointer("pointerup", (event) => {
    point(event, (down = false));
    if (event.pointerType !== "mouse") typing.tapped(...screen.pointOf(event));
  });
  const leave = () => {
    down = false;
    attempt((page) => page.input.leave());
  };
  onPointer("pointercancel", leave);
  document.documentElement.addEventListener("mouseleave", () => down || leave());

  // These would take the focus from the field, or bring up the browser's own menu.
  for (const type of ["mousedown", "touchend", "contextmenu"]) {
    on(type, (event) => event.cancelable && event.preventDefault());
  }
  on("mousedown", () => window.focus());

  let scrolled = 0;
  on("wheel", (event) => {
    if (event.ctrlKey) return; // the browser's zoom
    event.preventDefault();
    scrolled -= event.deltaMode ? Math.sign(event.deltaY) : event.deltaY / NOTCH;
    const steps = Math.trunc(scrolled);
    scrolled -= steps;
    if (steps) attempt((page) => page.input.scroll(Math.sign(steps)));
  });

  on("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229 || event.altKey) return;
    const { key, code, ctrlKey, metaKey, shiftKey, repeat } = event;
    const taken = attempt((page) => page.strike(key, code, ctrlKey || metaKey, shiftKey, repeat));
    if (taken) event.preventDefault();
  });
}

// A phone's keyboard reports Backspace only if there is something to delete.
const FILLER = "\u200b";

/** An unseen field of the browser's, which brings the system's keyboard and input methods. */
export class Typing {
  #input;
  #screen;
  #rect = null;
  #untouched = false; // no tap or text has come to this field yet

  constructor(input, screen, attempt) {
    this.#input = input;
    this.#screen = screen;
    const handOver = () => {
      this.#untouched = false;
      const text = input.value.replaceAll(FILLER, "");
      if (text) attempt((page) => page.input.write(text));
      else if (!input.value) attempt((page) => page.strike("Backspace", "", false, false, false));
      input.value = FILLER;
      input.className = "";
    };
    input.value = FILLER;
    input.addEventListener("compositionstart", () => (input.className = "composing"));
    input.addEventListener("compositionend", handOver);
    input.addEventListener("input", (event) => event.isComposing || handOver());
    new ResizeObserver(() => this.#rect && this.#lay()).observe(document.body);
  }

  /** Where the game's field is. With no place, nothing is being typed. */
  place(...rect) {
    this.#rect = rect.length ? rect : null;
    this.#untouched = true;
    this.#input.hidden = !this.#rect;
    if (!this.#rect) return this.#input.blur();
    this.#lay();
    this.#input.focus();
  }

  #lay() {
    Object.assign(this.#input.style, this.#screen.over(...this.#rect));
  }

  /** The first tap on a field only brings up the keyboard, so that its text stays selected. */
  wakesAt(x, y) {
    return this.#untouched && this.#holds(x, y);
  }

  /** A phone shows its keyboard only for a focus that is given during a tap. */
  tapped(x, y) {
    if (!this.#holds(x, y)) return;
    this.#untouched = false;
    this.#focusAgain();
  }

  #holds(x, y) {
    const [left, top, w, h] = this.#rect ?? [];
    return left <= x && x < left + w && top - h / 4 <= y && y < top + 1.25 * h;
  }

  /** What is half composed counts as typed, before a click can act on it. */
  commit() {
    if (this.#input.className) this.#focusAgain();
  }

  #focusAgain() {
    this.#input.blur();
    this.#input.focus();
  }

  /** In the old way, since a page from the local network is given no `navigator.clipboard`. */
  copy(text) {
    const write = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    addEventListener("copy", write);
    document.execCommand("copy");
    removeEventListener("copy", write);
  }
}
