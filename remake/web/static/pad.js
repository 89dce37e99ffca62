// Shows the pad, the HTML controls beside the screen for phones and screen readers, and reports
// what is pressed or typed on it. Python describes its contents: see remake/shells/page/pad.py.
const SECOND_TAP = 350; // milliseconds within which a second tap counts as a double tap
export const SMALL_TOUCH_SCREEN =
  "(pointer: coarse) and ((max-width: 820px) or (max-height: 600px))";
// When the pad shows a new screen, the focus goes to the first of these selectors that matches.
const FIRST_FOCUS = [
  "input",
  "[data-default]",
  ".item button",
  "[role=radio][aria-checked=true]",
  ".rows button",
  ".bar button:not([data-act=menus], [data-act=facts])",
  "button",
];

const RADIO_STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

export class Pad {
  #root = document.querySelector("#pad");
  #callPython;
  #frame;
  #pictures = new Map();
  #shown = null; // the last JSON
  #screenNumber = 0;
  #held = false; // true while a finger is on the pad, which is not updated meanwhile
  #lastTap = { key: "", x: 0, y: 0, time: -Infinity };
  #composing = false;

  constructor(callPython, frameInGesture) {
    this.#callPython = callPython;
    this.#frame = frameInGesture;
    const asked = new URLSearchParams(location.search).get("pad");
    if (asked ? asked === "1" : matchMedia(SMALL_TOUCH_SCREEN).matches) this.#makeRoom();
    this.#listen();
  }

  /** Shows the one button that there is until Python runs. */
  showStart(label, pressed) {
    const attributes = { "data-default": "", ...(pressed && { "aria-disabled": "true" }) };
    const parts = [
      ["header", { key: "header" }, [["h1", { key: "title" }, document.title]]],
      ["div", { key: "rows", class: "rows" }, []],
      ["div", { key: "bar", class: "bar" }, [["button", attributes, label]]],
    ];
    if (!this.#root.hidden) this.#patch(this.#root, ["section", {}, parts]);
  }

  /** Starts the HTML controls if they are shown, or else offers them to screen readers. */
  start(onAccepted) {
    const offer = document.querySelector("#show-pad");
    offer.textContent = this.#callPython((page) => page.pad.offer);
    offer.hidden = !this.#root.hidden;
    offer.onclick = () => {
      onAccepted();
      this.#makeRoom();
      this.start();
      this.#frame();
      this.#moveFocus();
    };
    if (!this.#root.hidden) this.#callPython((page) => page.pad.turn_on());
  }

  #makeRoom() {
    this.#root.hidden = false;
    document.body.classList.add("with-pad");
    document.querySelector("canvas").removeAttribute("tabindex");
    // An on-screen keyboard covers the page on an iPhone, so the page shrinks to what is in sight.
    const fit = () => {
      const { height, offsetTop, scale } = visualViewport;
      if (scale > 1.01) return;
      Object.assign(document.body.style, { height: `${height}px`, top: `${offsetTop}px` });
      if (document.activeElement.matches("input")) {
        document.activeElement.scrollIntoView({ block: "nearest" });
      }
    };
    for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, fit);
  }

  #listen() {
    const on = (type, handle) => this.#root.addEventListener(type, handle);
    // The game listens on the whole window, and must not treat the pad's events as its own.
    const kinds = "pointerdown pointermove pointerup mousedown touchend contextmenu wheel";
    for (const type of kinds.split(" ")) on(type, (event) => event.stopPropagation());
    this.#root.addEventListener("pointerdown", () => (this.#held = true), true);
    for (const type of ["pointerup", "pointercancel"]) {
      // The click comes after the finger has lifted, and must find the same button there.
      addEventListener(type, () => setTimeout(() => this.#release(), 60), true);
    }
    this.#root.addEventListener("scroll", () => this.#markScrolling(), true);
    new ResizeObserver(() => this.#markScrolling()).observe(this.#root);
    on("click", (event) => this.#click(event));
    const send = ({ target }) => {
      this.#callPython((page) => page.pad.set_text(target.key, target.value));
      this.#frame();
    };
    on("compositionstart", () => (this.#composing = true));
    on("compositionend", (event) => {
      this.#composing = false;
      send(event);
    });
    on("input", (event) => this.#composing || send(event));
    addEventListener("keydown", (event) => this.#keyDown(event), true);
  }

  #release() {
    this.#held = false;
    if (this.#shown) this.show(this.#shown);
  }

  #click({ target, detail, clientX: x, clientY: y, timeStamp: time }) {
    const key = target.closest("button")?.key;
    if (!key) return;
    const last = this.#lastTap;
    const again = time - last.time < SECOND_TAP && Math.hypot(x - last.x, y - last.y) < 20;
    if (detail && again && key !== last.key) return; // it was meant for a button that has gone
    this.#lastTap = { key, x, y, time };
    this.#held = false;
    this.#callPython((page) => page.pad.press(key));
    this.#frame();
  }

  /** Leaves to the browser the keys that move the focus, press a button or edit a field. */
  #keyDown(event) {
    const { key, target } = event;
    if (this.#root.hidden && target.id !== "show-pad") return;
    const inField = target.matches("#pad input");
    if (inField && key === "Enter" && !event.isComposing && event.keyCode !== 229) {
      this.#root.querySelector("[data-default]")?.click();
      event.preventDefault();
    }
    const onButton = target.matches("button") && (key === "Enter" || key === " ");
    if (onButton && event.repeat) event.preventDefault(); // or a held key presses the next button
    const step = target.matches("[role=radio]") && RADIO_STEPS[key];
    if (step) {
      const radios = [...target.closest("[role=radiogroup]").querySelectorAll("[role=radio]")];
      const next = radios.at((radios.indexOf(target) + step) % radios.length);
      next.focus();
      next.click();
      event.preventDefault();
    }
    const scrolls = target.matches(".rows, .grid") && /^(Arrow|Page)/.test(key);
    const edits = inField && key !== "Escape";
    if (key === "Tab" || onButton || step || scrolls || edits) event.stopImmediatePropagation();
  }

  /** Tells the style sheet which parts have more below them or at their right. */
  #markScrolling() {
    for (const part of this.#root.querySelectorAll(".rows, .grid")) {
      const below = part.scrollHeight - part.clientHeight - part.scrollTop;
      const atRight = part.scrollWidth - part.clientWidth - part.scrollLeft;
      part.style.setProperty("--more", Number(Math.max(below, atRight) > 8));
    }
  }

  show(json) {
    this.#shown = json;
    if (this.#held) return;
    const [screenNumber, tree] = JSON.parse(json);
    const focused = this.#root.contains(document.activeElement) ? document.activeElement : null;
    const place = focused && [focused.parentNode, [...focused.parentNode.children].indexOf(focused)];
    this.#patch(this.#root, tree);
    if (screenNumber !== this.#screenNumber) {
      this.#screenNumber = screenNumber;
      this.#root.querySelector(".rows").scrollTop = 0;
      this.#moveFocus();
    } else if (focused && focused !== document.activeElement) {
      const [row, index] = place;
      const neighbour = row.isConnected && row.children[Math.min(index, row.children.length - 1)];
      const same = [...this.#root.querySelectorAll("button")].find((b) => b.key === focused.key);
      this.#moveFocus(same || (neighbour?.key && neighbour));
    }
    this.#markScrolling();
  }

  #moveFocus(chosen) {
    const element = chosen || FIRST_FOCUS.map((each) => this.#root.querySelector(each)).find(Boolean);
    element?.focus({ preventScroll: !element.matches("input") });
    if (!chosen && element?.matches("input")) element.select();
  }

  /** Makes an element match its description, keeping every child that it can. */
  #patch(element, [, { key, value, picture, ...attributes }, content]) {
    element.key = key;
    for (const { name } of [...element.attributes]) {
      if (!(name in attributes || ["id", "src", "style"].includes(name))) element.removeAttribute(name);
    }
    for (const [name, text] of Object.entries(attributes)) {
      if (element.getAttribute(name) !== text) element.setAttribute(name, text);
    }
    if (value !== undefined && !this.#composing && element.value !== value) element.value = value;
    const source = picture && this.#picture(picture);
    if (element.source !== source) {
      element.source = source;
      if (element.matches("img")) element.src = source;
      else element.style.backgroundImage = source ? `url(${source})` : "";
    }
    if (typeof content !== "string") this.#patchChildren(element, content);
    else if (element.textContent !== content || element.children.length) element.textContent = content;
  }

  #patchChildren(parent, descriptions) {
    const spare = [...parent.childNodes];
    const children = descriptions.map(([tag, { key }]) => {
      const place = spare.findIndex((each) => each.key === key && each.localName === tag);
      return place < 0 ? document.createElement(tag) : spare.splice(place, 1)[0];
    });
    for (const child of spare) child.remove();
    children.forEach((child, place) => {
      this.#patch(child, descriptions[place]);
      if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place]);
    });
  }

  /** Returns the address of a picture, which Python paints the first time that it is needed. */
  #picture(name) {
    if (this.#pictures.has(name)) return this.#pictures.get(name);
    const [width, height] = name.split(" ").map(Number);
    const bytes = this.#callPython((page) => page.pad.picture(name));
    const pixels = new ImageData(new Uint8ClampedArray(bytes.toJs()), width, height);
    bytes.destroy();
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").putImageData(pixels, 0, 0);
    this.#pictures.set(name, canvas.toDataURL());
    return this.#pictures.get(name);
  }
}
