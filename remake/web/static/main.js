// Starts Python and connects it to the browser. The Python side is remake/shells/page.
import { installWorker, WakeLock } from "./device.js";
import { download, pickFile, watchDrops } from "./files.js";
import { GameHistory } from "./history.js";
import { HiddenField, listen } from "./input.js";
import { GameLoop } from "./loop.js";
import { Pad, SMALL_TOUCH_SCREEN } from "./pad.js";
import { NotLoaded } from "./parts.js";
import { loadPython } from "./python.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { EarlyStart } from "./start_up.js";
import { keeping, Storage } from "./storage.js";

const DATA = "/data";

let page = null;
let stopped = false;
const sockets = new Set();

function stop(why, button) {
  stopped = true;
  for (const socket of sockets) socket.close(); // otherwise the other players would wait
  showMessage(why, button);
}

function fail(error) {
  console.error(error);
  const unfetched = error instanceof NotLoaded || error.type === "NotDownloadedError";
  if (unfetched) stop("not_loaded", "again");
  else if (page || error.type) stop("crashed", "again"); // only Python's errors have a type
  else stop("cannot_run");
}

/** Makes a call into Python, and stops the game with a message if the call throws. */
function callPython(call) {
  if (stopped) return undefined;
  try {
    return call(page);
  } catch (error) {
    fail(error);
  }
}

/** Opens a WebSocket that queues its messages until Python takes them. */
function dial(url) {
  try {
    const socket = new WebSocket(url);
    const messages = [];
    socket.onmessage = ({ data }) => messages.push(data);
    socket.onclose = () => sockets.delete(socket);
    socket.take = () => messages.shift(); // if named `next`, Pyodide would see a generator
    sockets.add(socket);
    return socket;
  } catch {
    return undefined; // for example, an https: page may not open a ws: address
  }
}

async function start() {
  const loop = new GameLoop(callPython, () => storage.save());
  const pad = new Pad(callPython, loop.frameInGesture); // first, since it takes room from the screen
  const screen = new Screen(document.querySelector("canvas"));
  const progress = screen.startUp(new URL("start.png", import.meta.url));
  const place = new GameHistory();
  const early = place.scene || place.code ? null : new EarlyStart(pad);
  const speaker = new Speaker();
  const wakeLock = new WakeLock();
  const { pyodide, late, shell } = await loadPython(progress);
  const { FS } = pyodide;

  const storage = new Storage(FS, DATA, () => stop("other_tab", "play_here"));
  await storage.load();

  const field = new HiddenField(document.querySelector("#typing"), screen, callPython);
  const onFile = (path) => callPython(() => page.input.drop(path));
  const withBuffer = (bytes, use) => {
    const buffer = bytes.getBuffer("u8");
    try {
      return use(buffer.data);
    } finally {
      buffer.release();
    }
  };
  // None of these callbacks may return a promise, since the page's Python has no asyncio.
  page = shell.PageShell(DATA, {
    address: new URL(".", location).href,
    can_fill_screen: Boolean(document.fullscreenEnabled),
    on_a_phone: matchMedia(SMALL_TOUCH_SCREEN).matches,
    can_share: Boolean(navigator.share),
    show: (pixels) => withBuffer(pixels, (data) => screen.show(data)),
    use_palette: (colors) => withBuffer(colors, (data) => screen.usePalette(data)),
    save_picture: (name) => void screen.picture().then((png) => download(name, png)),
    download: (name, path) => download(name, new Blob([FS.readFile(path)])),
    pick_file: () => pickFile(FS, onFile),
    play: (path, gain) => {
      if (late.need(path)) speaker.play(path, gain, () => FS.readFile(path));
    },
    place_field: (...rect) => field.place(...rect),
    copy: (text) => field.copy(text),
    share: (text) => {
      const what = /^https?:\/\/\S+$/.test(text) ? { url: text } : { text };
      navigator.share(what).catch(() => {}); // it fails if it is cancelled
    },
    fill_screen: (wanted) =>
      screen.setFullScreen(wanted, () => callPython(() => page.set_filled(false))),
    set_code: (code) => place.setCode(code),
    note_scene: (scene) => place.setScene(scene),
    allow_back: (times) => place.allowBack(times),
    go_to: (address) => location.assign(address),
    set_language: (code) => void (document.documentElement.lang = code),
    show_pad: (json) => pad.show(json),
    keep_awake: (wanted) => wakeLock.set(wanted),
    ...keeping,
    dial,
  });
  page.begin(place.code, place.scene);
  storage.onFailure(() => callPython(() => page.cannot_save()));
  listen(screen, field, callPython, loop.frameInGesture);
  watchDrops(FS, onFile);
  place.listen(
    () => callPython(() => page.go_back()),
    (code) => callPython(() => page.visit(code)),
  );
  addEventListener("fullscreenchange", () =>
    callPython(() => page.set_filled(Boolean(document.fullscreenElement))),
  );
  // The socket of a phone that has slept, or has changed networks, is often dead but not closed.
  for (const type of ["visibilitychange", "online"]) {
    addEventListener(type, () => document.hidden || callPython(() => page.check_lines()));
  }
  pad.start(() => place.keepPad());
  callPython(() => page.frame(1));
  performance.mark("first frame");
  early?.finish(() => callPython(() => page.begin_playing()));
  loop.start();
  globalThis.ayafuda = { pyodide, page, storage, late }; // for debugging and for the tests

  const canPlay = await late.prefetch("play");
  installWorker(() => late.loadStored());
  while (canPlay && callPython(() => page.warm_up())) {
    await new Promise((resolve) => setTimeout(resolve, 10)); // leave time for a frame
  }
}

if (document.querySelector("#message").hidden) start().catch(fail);
