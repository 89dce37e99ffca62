"""The functions that JavaScript gives Python, and the app's abilities in a browser."""

from datetime import datetime
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from remake.app.abilities import Abilities
from remake.net.links import parse_link
from remake.scenes.services import Services

_OPEN, _CLOSED = 1, 3


class BrowserSocket(Protocol):
    """A browser's `WebSocket`, which `main.js` makes queue its messages until `take` is called."""

    readyState: int  # noqa: N815

    def send(self, text: str) -> None: ...
    def take(self) -> str | None: ...
    def close(self) -> None: ...


class Browser(Protocol):
    address: str  # the page's address, without a table's code
    can_fill_screen: bool
    can_share: bool
    on_a_phone: bool

    def use_palette(self, colors: NDArray[np.uint8]) -> None: ...
    def show(self, pixels: NDArray[np.uint8]) -> None: ...
    def show_pad(self, json: str) -> None: ...
    def save_picture(self, name: str) -> None: ...
    def download(self, name: str, path: str) -> None: ...
    def pick_file(self) -> None: ...
    def play(self, path: str, gain: float) -> None: ...
    def place_field(self, *rect: int) -> None: ...
    def copy(self, text: str) -> None: ...
    def share(self, text: str) -> None: ...
    def fill_screen(self, wanted: bool) -> None: ...
    def set_code(self, code: str) -> None: ...
    def go_to(self, address: str) -> None: ...
    def note_scene(self, name: str) -> None: ...
    def allow_back(self, times: int) -> None: ...
    def set_language(self, code: str) -> None: ...
    def keep_awake(self, wanted: bool) -> None: ...
    def keep_data(self) -> None: ...
    def data_is_kept(self) -> bool: ...
    def way_to_install(self) -> str: ...
    def install(self) -> None: ...
    def dial(self, url: str) -> BrowserSocket | None: ...


class PageTransport:
    # A browser tells a page neither why a socket failed nor the address that it reached.
    why: str | None = None
    peer: str | None = None

    def __init__(self, socket: BrowserSocket | None) -> None:
        """Wrap a browser's WebSocket. `socket` is None if the browser refused to open one."""
        self._socket = socket
        self._unsent: list[str] = []

    @property
    def closed(self) -> bool:
        return self._socket is None or self._socket.readyState == _CLOSED

    def send(self, text: str) -> None:
        self._unsent.append(text)
        self._flush()

    def receive(self) -> list[str]:
        self._flush()
        return list(iter(self._socket.take, None)) if self._socket else []

    def close(self) -> None:
        if self._socket:
            self._socket.close()

    def _flush(self) -> None:
        while self._unsent and self._socket and self._socket.readyState == _OPEN:
            self._socket.send(self._unsent.pop(0))


class PageAbilities(Abilities):
    def __init__(self, browser: Browser) -> None:
        super().__init__()
        self.can_quit = self.can_host = self.can_film = False
        self.can_fill_screen = browser.can_fill_screen
        self.download, self.pick_file = self._download, browser.pick_file
        self.address = browser.address
        self.may_lose_data = True
        self._browser = browser

    def save_picture(self, services: Services) -> None:
        desktop = services.desktop
        with desktop.taking_picture():
            desktop.draw()
            self._browser.show(desktop.screen.pixels)
            self._browser.save_picture(f"Ayafuda {datetime.now():%Y-%m-%d %H%M%S}.png")

    def backup_folders(self) -> list[Path]:
        return [Path("/tmp")]  # the backup is downloaded from there

    def data_is_kept(self) -> bool:
        return self._browser.data_is_kept()

    def way_to_install(self) -> str:
        return self._browser.way_to_install()

    def install(self) -> None:
        self._browser.install()

    def dial(self, url: str) -> PageTransport:
        return PageTransport(self._browser.dial(url))

    def show_link(self, link: str | None) -> None:
        self._browser.set_code((link or "").partition("#")[2])

    def hand_over(self, link: str) -> bool:
        """If the link is for another server, send the browser there and return True.

        A server accepts connections only from its own pages, so this page cannot join its tables.
        """
        elsewhere = parse_link(link).server != parse_link(self._browser.address).server
        if elsewhere:
            self._browser.go_to(link)
        return elsewhere

    def _download(self, path: Path) -> None:
        self._browser.download(path.name, str(path))


class PageClipboard:
    """The clipboard in a browser. A page cannot read the real one, so it keeps what it copied.

    Text that is pasted with ⌘V arrives as typed text instead.
    """

    def __init__(self, browser: Browser) -> None:
        self._browser, self._text = browser, ""

    def copy(self, text: str) -> None:
        self._text = text
        self._browser.copy(text)

    def paste(self) -> str:
        return self._text
