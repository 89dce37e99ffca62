"""The `serve` command, which runs a server for shared tables."""

import errno
import os
from argparse import Namespace
from functools import partial
from ipaddress import ip_address, ip_network

from remake.cli.output import CommandError, data_folder
from remake.events import RefusedError
from remake.net.hosting import local_addresses
from remake.net.links import parse_link, server_at
from remake.net.server.serving import CannotServeError, ServerConfig, serve
from remake.net.server.static_files import is_outdated
from remake.referee.shared_table import TableSettings
from remake.storage.files import printable
from remake.web.site import default_site


def run_serve(arguments: Namespace) -> int:
    site = (arguments.site or default_site()).absolute()
    if arguments.site and not site.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "no such folder", os.fspath(arguments.site))
    if arguments.proxy and not arguments.behind:
        raise CommandError("--proxy needs --behind, with the address that people open")
    config = ServerConfig(
        data_folder(arguments),
        arguments.host.strip("[]"),
        arguments.port,
        site,
        arguments.behind and _public_address(arguments.behind),
        TableSettings(pace=arguments.pace),
        keep_days=arguments.keep_days,
        proxies=tuple(map(ip_network, arguments.proxy or ())),
    )
    try:
        serve(config, partial(_print_addresses, config))
    except CannotServeError as error:
        raise CommandError(error) from None
    return 0


def _public_address(typed: str) -> str:
    url = typed if "://" in typed else f"https://{typed.strip()}"
    try:
        return parse_link(f"{url}#").server  # the # keeps a folder from being read as a code
    except RefusedError:
        raise CommandError("--behind takes an address such as https://example.org/") from None


def _print_addresses(config: ServerConfig, port: int) -> None:
    lines = [f"Serving tables at {server_at(config.host, port)}"]
    if config.behind:
        lines.append(f"People join through the proxy, at {config.behind}")
    elif config.host in ("0.0.0.0", "::", ""):
        links = " or ".join(server_at(address, port) for address in local_addresses())
        where = f", at {links}" if links else ""
        lines.append(f"It is open to the local network{where}")
    elif _is_loopback(config.host):
        lines.append("It is for this machine only. To open it to the local network: --host 0.0.0.0")
    else:
        lines.append("It is open to that address's network.")
    if config.site and is_outdated(config.site):
        lines.append(
            "The browser version was built from another version of the game, and is not served."
            f" To build it again: ayafuda web {config.site}"
        )
    lines.append(f"Its tables are kept in {config.folder}. Ctrl-C stops it.")
    print(*map(printable, lines), sep="\n", flush=True)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
