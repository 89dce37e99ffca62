"""Tells the app what it can do in a browser: download and connect, but not quit, host or film."""

from datetime import datetime
from pathlib import Path

from remake.app.abilities import Abilities
from remake.net.links import parse_link
from remake.scenes.services import Services
from remake.shells.page.browser import Browser, PageTransport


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
