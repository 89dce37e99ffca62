"""`Abilities` lists what a shell can do for the app. A window has them all; a page has fewer."""

from collections.abc import Callable
from pathlib import Path

from remake.net.client import Transport
from remake.scenes.services import Services


class Abilities:
    def __init__(self) -> None:
        self.can_quit = self.can_host = self.can_fill_screen = self.can_film = True
        # In a page the person cannot reach the data folder, so records leave and arrive by these.
        self.download: Callable[[Path], None] | None = None
        self.pick_file: Callable[[], None] | None = None  # the file arrives as `Input.dropped`
        self.listen_at = "0.0.0.0", 1994  # for Host a Table
        self.address: str | None = None  # a page's own address, where its server may be

    def save_picture(self, services: Services) -> Path | None:
        """Save the screen as a PNG, or raise `OSError`. Return its path, if the shell knows it."""
        from remake.app.export.pictures import fresh_name, write_picture  # a page has no Pillow

        path = fresh_name(".png")
        with services.desktop.taking_picture():
            write_picture(services, path)
        return path

    def dial(self, url: str) -> Transport:
        from remake.net.socket_transport import SocketTransport  # a page has no sockets

        return SocketTransport(url)

    def show_link(self, link: str | None) -> None:
        """Put the shared table's link in the address bar, so that a reload returns to it."""

    def hand_over(self, link: str) -> bool:
        """Open a link outside the app if the shell cannot dial it, and return True if it did."""
        return False
