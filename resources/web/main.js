// The page's half of the shell. The other half, and all of the game, is remake/shells/page.
import { download, pickFile, watchDrops } from "./files.js";
import { listen, Typing } from "./input.js";
import { loadPython, NotLoaded } from "./python.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { Storage } from "./storage.js";

const DATA = "/data";
const TICK = 1000 / 60;
const MOST_TICKS = 6; // in a frame: beyond that, a slow machine slows the game
const HIDDEN_EVERY = 200; // milliseconds

let page = null;
let stopped = false;
const sockets = new Set();

function stop(why, button) {
  stopped = true;
  for (const socket of sockets) socket.close(); // or the others would wait for us
  say(why, button);
}

/** Calls into Python go through this. */
function attempt(call) {
  if (stopped) return undefined;
  try {
    return call(page);
  } catch (error) {
    console.error(error);
    stop("crashed", "again");
  }
}

function keepTime(storage) {
  let last = performance.now();
  let owed = 0;
  function run(now, most, hidden) {
    const passed = Math.max(now - last, 0) / TICK;
    // A 60 Hz display gets one tick in every frame, whatever the jitter of its clock.
    owed += Math.abs(passed - 1) < 0.08 ? 1 : passed;
    last = now;
    const ticks = Math.floor(owed + 0.01);
    owed -= ticks;
    if (ticks) attempt(() => (hidden ? page.unseen : page.frame)(Math.min(ticks, most)));
    storage.save();
  }
  function frame(now) {
    run(now, MOST_TICKS, false);
    if (!stopped) requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);

  // A hidden tab gets no frames, and its timers may fire only once a minute. A worker's go on.
  const beat = new Blob([`setInterval(() => postMessage(0), ${HIDDEN_EVERY})`]);
  new Worker(URL.createObjectURL(beat)).onmessage = () => {
    if (document.hidden) run(performance.now(), 60, true);
  };
}

/** It keeps what it hears until Python asks. */
function dial(url) {
  try {
    const socket = new WebSocket(url);
    const heard = [];
    socket.onmessage = ({ data }) => heard.push(data);
    socket.onclose = () => sockets.delete(socket);
    socket.take = () => heard.shift(); // not `next`: Pyodide would see a generator
    sockets.add(socket);
    return socket;
  } catch {
    return undefined; // such as ws: from an https: page
  }
}

/** The browser keeps both over a reload, and when a phone discards the tab. */
function note(scene, hash) {
  history.replaceState(scene, "", location.pathname + location.search + hash);
}

async function start() {
  const screen = new Screen(document.querySelector("canvas"));
  const progress = screen.startUp(new URL("start.png", import.meta.url));
  const speaker = new Speaker();
  const pyodide = await loadPython((part) => progress(0.85 * part));
  const { FS } = pyodide;

  const storage = new Storage(FS, DATA, () => stop("other_tab", "play_here"));
  await storage.load();
  await progress(0.9);
  const shell = pyodide.pyimport("remake.shells.page.page");
  await progress(1);

  const typing = new Typing(document.querySelector("#typing"), screen, attempt);
  const received = (path) => attempt(() => page.input.drop(path));
  const lend = (bytes, use) => {
    const buffer = bytes.getBuffer("u8");
    try {
      return use(buffer.data);
    } finally {
      buffer.release();
    }
  };
  page = shell.PageShell(DATA, {
    address: new URL(".", location).href,
    can_fill_screen: Boolean(document.fullscreenEnabled),
    show: (pixels) => lend(pixels, (data) => screen.show(data)),
    use_palette: (colors) => lend(colors, (data) => screen.usePalette(data)),
    save_picture: async (name) => download(name, await screen.picture()),
    download: (name, path) => download(name, new Blob([FS.readFile(path)])),
    pick_file: () => pickFile(FS, received),
    play: (path, gain) => speaker.play(path, gain, () => FS.readFile(path)),
    place_field: (...rect) => typing.place(...rect),
    copy: (text) => typing.copy(text),
    fill_screen: (wanted) => screen.fill(wanted, () => attempt(() => page.set_filled(false))),
    set_code: (code) => note(history.state, code && `#${code}`),
    note_scene: (name) => note(name, name ? "" : location.hash),
    go_to: (address) => location.assign(address),
    set_language: (code) => void (document.documentElement.lang = code),
    dial,
  });
  const code = () => location.hash.slice(1);
  page.begin(code(), history.state ?? "");
  storage.onRefusal(() => attempt(() => page.cannot_save()));
  listen(screen, typing, attempt);
  watchDrops(FS, received);
  addEventListener("hashchange", () => code() && attempt(() => page.visit(code())));
  addEventListener("fullscreenchange", () =>
    attempt(() => page.set_filled(Boolean(document.fullscreenElement))),
  );
  attempt(() => page.frame(1));
  performance.mark("first frame");
  keepTime(storage);
  globalThis.ayafuda = { pyodide, page, storage }; // for the console, and the tests
}

if (document.querySelector("#message").hidden) {
  start().catch((error) => {
    console.error(error);
    if (error instanceof NotLoaded) stop("not_loaded", "again");
    else if (error.type) stop("crashed", "again"); // from Python
    else stop("cannot_run");
  });
}
