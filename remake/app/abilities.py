"""What a shell can do for the program. These are the window's; the page has its own."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from remake.toolbox.desktop import Desktop

if TYPE_CHECKING:
    from remake.net.client import Transport


class Abilities:
    def __init__(self) -> None:
        self.can_quit = self.can_host = self.can_fill_screen = self.can_film = True
        # Where the data folder is out of the person's reach, records go out and come in by these.
        self.download: Callable[[Path], None] | None = None
        self.pick_file: Callable[[], None] | None = None  # it arrives as `Input.dropped`
        self.listen_at = "0.0.0.0", 1994  # for Host a Table
        self.address: str | None = None  # a page's own, at which its server may be found

    def save_picture(self, desktop: Desktop) -> Path | None:
        """Where it went, unless the shell has told the person itself. Raises `OSError`."""
        from remake.app.export.pictures import fresh_name, write_picture

        path = fresh_name(".png")
        with desktop.posing():
            write_picture(desktop, path)
        return path

    def dial(self, url: str) -> "Transport":
        from remake.net.socket_transport import SocketTransport

        return SocketTransport(url)

    def show_link(self, link: str | None) -> None:
        """Of the shared table where the person now sits, so that a reload comes back to it."""

    def hand_over(self, link: str) -> bool:
        """Whether the shell has left for that link, because it cannot dial it from here."""
        return False
