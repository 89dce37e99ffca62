// Passes mouse, touch, keyboard and text input to Python as it arrives.
const NOTCH = 60; // pixels of scrolling that count as one step of the wheel

export function listen(screen, field, callPython, frameInGesture) {
  const playing = () => document.querySelector("#message").hidden;
  function point(event, down) {
    const touch = event.pointerType !== "mouse";
    callPython((page) => page.input.point(...screen.pointOf(event), down, touch, event.shiftKey));
  }
  let down = false;
  const on = (type, handle) =>
    addEventListener(type, (event) => playing() && handle(event), { passive: false });
  const onPointer = (type, handle) => on(type, (event) => event.isPrimary && handle(event));

  onPointer("pointerdown", (event) => {
    if (event.button !== 0) return;
    field.commit();
    if (event.pointerType !== "mouse" && field.isFirstTapAt(...screen.pointOf(event))) return;
    document.body.setPointerCapture(event.pointerId);
    point(event, (down = true));
  });
  onPointer("pointermove", (event) => point(event, down));
  onPointer("pointerup", (event) => {
    point(event, (down = false));
    if (event.pointerType !== "mouse") field.tapped(...screen.pointOf(event));
    frameInGesture();
  });
  const leave = () => {
    down = false;
    callPython((page) => page.input.leave());
  };
  onPointer("pointercancel", leave);
  document.documentElement.addEventListener("mouseleave", () => down || leave());

  // By default these events would take the focus from the field, or open the browser's menu.
  for (const type of ["mousedown", "touchend", "contextmenu"]) {
    on(type, (event) => event.cancelable && event.preventDefault());
  }
  on("mousedown", () => {
    window.focus();
    if (!document.activeElement.matches("#typing, #pad *")) screen.focus();
  });

  let scrolled = 0;
  on("wheel", (event) => {
    if (event.ctrlKey) return; // Ctrl with the wheel zooms the page
    event.preventDefault();
    scrolled -= event.deltaMode ? Math.sign(event.deltaY) : event.deltaY / NOTCH;
    const steps = Math.trunc(scrolled);
    scrolled -= steps;
    if (steps) callPython((page) => page.input.scroll(Math.sign(steps)));
  });

  on("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229 || event.altKey) return;
    if (event.key === "Tab" && !event.target.matches("canvas, #typing")) return;
    const { key, code, ctrlKey, metaKey, shiftKey, repeat } = event;
    const command = ctrlKey || metaKey;
    const taken = callPython((page) => page.press_key(key, code, command, shiftKey, repeat));
    if (!taken) return;
    event.preventDefault();
    if (!repeat) frameInGesture();
  });
}

// A phone's keyboard reports Backspace only if there is something to delete.
const FILLER = "\u200b";

/** A hidden browser text field, which provides the on-screen keyboard and input methods. */
export class HiddenField {
  #input;
  #screen;
  #rect = null;
  #untouched = false; // true until this field is tapped or typed in

  constructor(input, screen, callPython) {
    this.#input = input;
    this.#screen = screen;
    const sendText = () => {
      this.#untouched = false;
      const text = input.value.replaceAll(FILLER, "");
      if (text) callPython((page) => page.input.write(text));
      else if (!input.value)
        callPython((page) => page.press_key("Backspace", "", false, false, false));
      input.value = FILLER;
      input.className = "";
    };
    input.value = FILLER;
    input.addEventListener("compositionstart", () => (input.className = "composing"));
    input.addEventListener("compositionend", sendText);
    input.addEventListener("input", (event) => event.isComposing || sendText());
    new ResizeObserver(() => this.#rect && this.#position()).observe(document.body);
  }

  /** Moves this field over the game's text field, or hides it if no rectangle is given. */
  place(...rect) {
    this.#rect = rect.length ? rect : null;
    this.#untouched = true;
    if (!this.#rect && document.activeElement === this.#input) this.#screen.focus();
    this.#input.hidden = !this.#rect;
    if (!this.#rect) return;
    this.#position();
    this.#input.focus();
  }

  #position() {
    Object.assign(this.#input.style, this.#screen.over(...this.#rect));
  }

  /** Returns true for the first tap on the field, which must only open the keyboard. */
  isFirstTapAt(x, y) {
    return this.#untouched && this.#holds(x, y);
  }

  /** Focuses the field during a tap on it, since only that makes a phone show its keyboard. */
  tapped(x, y) {
    if (!this.#holds(x, y)) return;
    this.#untouched = false;
    this.#focusAgain();
  }

  #holds(x, y) {
    const [left, top, w, h] = this.#rect ?? [];
    return left <= x && x < left + w && top - h / 4 <= y && y < top + 1.25 * h;
  }

  /** Accepts any text that an input method is still composing, before a click acts on it. */
  commit() {
    if (this.#input.className) this.#focusAgain();
  }

  #focusAgain() {
    this.#input.blur();
    this.#input.focus();
  }

  /** Copies with execCommand, since a page served over HTTP has no `navigator.clipboard`. */
  copy(text) {
    const write = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    // Without this, WebKit copies nothing while a field with no selection has the focus.
    const allow = (event) => event.preventDefault();
    addEventListener("beforecopy", allow);
    addEventListener("copy", write);
    document.execCommand("copy");
    removeEventListener("beforecopy", allow);
    removeEventListener("copy", write);
  }
}
