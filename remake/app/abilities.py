"""`Abilities` says what the platform lets the app do. A browser allows less than the desktop."""

from collections.abc import Callable
from pathlib import Path

from remake.net.client import Transport
from remake.net.protocol import PORT
from remake.scenes.services import Services


class Abilities:
    def __init__(self) -> None:
        self.can_quit = self.can_host = self.can_fill_screen = self.can_film = True
        # A browser hides the data folder, so there records are downloaded and uploaded instead.
        self.download: Callable[[Path], None] | None = None
        self.pick_file: Callable[[], None] | None = None  # the file arrives as `Input.dropped`
        self.may_lose_data = False  # a browser may clear what a site has stored
        self.listen_at = "0.0.0.0", PORT  # for Host a Table
        self.address: str | None = None  # the web page's URL, offered as the server to join

    def save_picture(self, services: Services) -> Path | None:
        """Save the screen as a PNG, or raise `OSError`. Return the file's path, if it is known."""
        from remake.app.export.pictures import fresh_name, write_picture  # browsers lack Pillow

        path = fresh_name(".png")
        with services.desktop.taking_picture():
            write_picture(services, path)
        return path

    def backup_folders(self) -> list[Path]:
        """Return the folder that Back Up writes to, and then others where a backup may lie."""
        import platformdirs as folders  # browsers lack it

        return [
            folders.user_documents_path(),
            folders.user_downloads_path(),
            folders.user_desktop_path(),
        ]

    def data_is_kept(self) -> bool:
        """Return True if the platform has promised not to clear the data folder."""
        return True

    def way_to_install(self) -> str:
        """Return "install" or "home_screen" if installing would protect the data, or else ""."""
        return ""

    def install(self) -> None:
        """Ask the browser to install the page as an app."""

    def dial(self, url: str) -> Transport:
        from remake.net.socket_transport import SocketTransport  # a browser has no sockets

        return SocketTransport(url)

    def show_link(self, link: str | None) -> None:
        """Put the shared table's link in the address bar, so that a reload returns to it."""

    def hand_over(self, link: str) -> bool:
        """Open a link outside the app if the app cannot connect to it. Return True if it did."""
        return False
