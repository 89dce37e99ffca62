"""Define and parse every command and option of the command line."""

import argparse
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from ipaddress import ip_network
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

from remake import __version__
from remake.ai import LEVELS
from remake.ayafuda.events import SEATS
from remake.ayafuda.rulings import LAPS
from remake.events import RuleError
from remake.nicknames import nickname
from remake.storage.files import printable
from remake.storage.formats import GAMES
from remake.storage.settings import ALL_AS_IN_1994
from remake.toolbox.strings import LANGUAGES

FOR_CONTRIBUTORS = "verify", "simulate", "bench", "train"
_PLAYERS = f"{', '.join(LEVELS)} or a FILE.py of your own"
EXAMPLES = """examples:
  ayafuda                            play, as in 1994
  ayafuda --1994 --lang ja           on a Macintosh IIci and its monitor, in Japanese
  ayafuda --no-original              with a table that helps you
  ayafuda --daily                    today's deal, the same for everybody
  ayafuda replay                     watch your last game again
  ayafuda replay game.jsonl --gif round.gif --round 2
  ayafuda review game.jsonl          find your mistakes
  ayafuda simulate --players expert,greedy,greedy,greedy --matches 100
  ayafuda erzhang                    the second table
  ayafuda backup ayafuda.zip         keep your progress safe, or move it to another device

In a checkout, `python run.py` is the same program. COMMAND --help lists a command's options."""


class _Parser(argparse.ArgumentParser):
    @property
    def switches(self) -> list[str]:
        """Return the names of the options that take no value."""
        return [name for each in self._actions if each.nargs == 0 for name in each.option_strings]

    def error(self, message: str) -> NoReturn:
        self.exit(2, printable(f"{self.prog}: {message} (see --help)") + "\n")


class _AllAsIn1994(argparse.Action):
    def __call__(self, parser: object, namespace: argparse.Namespace, *_: object) -> None:
        vars(namespace).update(ALL_AS_IN_1994)


def _integer(least: int, most: int = 10**18) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most:,}")
        return int(text)

    return number


SEED = _integer(-(10**18))


def _players(text: str) -> list[str]:
    players = [player.strip() for player in text.split(",")]
    if len(players) != SEATS or not all(each in LEVELS or each.endswith(".py") for each in players):
        raise argparse.ArgumentTypeError(f"give four of {_PLAYERS}, with commas between")
    return players


def _pace(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 100:
            return float(text)
    raise argparse.ArgumentTypeError("must be a number from 0 to 100")


def _days(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= 100_000:
            return float(text)
    raise argparse.ArgumentTypeError("must be a number above 0, and at most 100,000")


def _network(text: str) -> str:
    with suppress(ValueError):
        return str(ip_network(text, strict=False))
    raise argparse.ArgumentTypeError("must be an IP address, or a network such as 10.0.0.0/24")


def _nickname(text: str) -> str:
    try:
        return nickname(text)
    except RuleError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _day(text: str) -> date:
    with suppress(ValueError):
        if str(day := date.fromisoformat(text)) == text:
            return day
    raise argparse.ArgumentTypeError(f"{text[:20]!r} is not a date such as 1994-07-09")


def _add_window_options(parser: _Parser) -> None:
    # These have no defaults, so that the stored settings decide whatever is not given.
    options = parser.add_argument_group(
        "window options (for this run only)", argument_default=argparse.SUPPRESS
    )
    add = options.add_argument
    add("--1994", action=_AllAsIn1994, nargs=0, help="--original --machine iici --monitor 1994")
    add("--original", action=argparse.BooleanOptionalAction, help="behave as in 1994 (default: on)")
    add(
        "--numerals",
        action=argparse.BooleanOptionalAction,
        help="in the corners of the cards (default: only with --no-original)",
    )
    add("--monitor", choices=("modern", "1994"), help="1994 is lighter (default: modern)")
    add("--machine", choices=("modern", "iici"), help="the speed to play at")
    add("--opponents", choices=LEVELS, help="in new matches (default: expert)")
    add("--laps", type=int, choices=range(1, LAPS + 1), help="in new matches (default: 2)")
    add("--name", type=_nickname, metavar="NICKNAME", help="yours: 16 letters or 8 hanzi at most")
    add("--lang", choices=LANGUAGES, help="default: the system's")
    add("--seed", type=SEED, metavar="N", help="the same seed deals the same hands")
    add("--scale", type=_integer(1, 8), metavar="N", help="the window is N times 640x480")
    add("--mute", action="store_true", help="no sound")
    add("--data-dir", type=Path, metavar="DIR", help="for settings, records and coins")


def _main_parser(add_help: bool = True) -> _Parser:
    parser = _Parser(
        prog="ayafuda",
        description="Ayafuda (彩札), a Macintosh card game of 1994, remade. With no command, play.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        add_help=add_help,
    )
    parser.add_argument("--version", action="version", version=f"ayafuda {__version__}")
    parser.add_argument(
        "--daily",
        nargs="?",
        type=_day,
        default=argparse.SUPPRESS,
        metavar="YYYY-MM-DD",
        help="play that day's deal, or go on with it (default: today's, in UTC)",
    )
    _add_window_options(parser)
    return parser


def _add_commands(parser: _Parser) -> dict[str, _Parser]:
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    parser.epilog = "commands for contributors:\n"
    parser.set_defaults(command="play")

    def command(name: str, does: str, window: bool = False) -> Callable[..., object]:
        if name in FOR_CONTRIBUTORS:  # a command with no `help` is left out of the first list
            subparser = commands.add_parser(name, description=does)
            parser.epilog = f"{parser.epilog}    {name:<20}{does}\n"
        else:
            subparser = commands.add_parser(name, help=does, description=does)
        if window:
            _add_window_options(subparser)
        return subparser.add_argument

    positive = _integer(1)
    cores = os.cpu_count() or 1

    add = command("resume", "go on with an unfinished match", window=True)
    add("file", nargs="?", type=Path, metavar="FILE", help="default: the latest unfinished")

    add = command("replay", "watch a record, or save a picture or a film of it", window=True)
    add("file", nargs="?", type=Path, metavar="FILE", help="default: the latest")
    add("--png", type=Path, metavar="OUT", help="save a picture; needs no display")
    add("--line", type=positive, metavar="N", help="the moment after this line (default: the last)")
    add("--gif", type=Path, metavar="OUT", help="save a film of a round; needs no display")
    add("--round", type=positive, metavar="N", help="which round (default: the first)")
    add("--seat", type=_integer(0), metavar="N", help="whose side (default: the record's own)")
    add("--all-hands", action="store_true", help="turn every hand face up")

    add = command("review", "rate a seat's decisions")
    add("file", type=Path, metavar="FILE")
    add("--seat", type=_integer(0, SEATS - 1), metavar="N", help="default: the record's own")
    add("--json", action="store_true", help="print JSON")
    add("--lang", choices=LANGUAGES, help="default: the system's")
    add("--data-dir", type=Path, metavar="DIR", help="where a look at another's hand is noted")

    command("erzhang", "enter the Wenzhou Erzhang room", window=True)

    add = command("join", "sit down at a shared table", window=True)
    add("link", metavar="LINK", help="as http://HOST:PORT/#CODE")

    add = command("backup", "save all your progress as one zip file, as private as a password")
    add("out", type=Path, metavar="OUT", help="only an earlier backup is ever overwritten")
    add("--data-dir", type=Path, metavar="DIR", help="the data folder to back up")

    add = command("restore", "merge a backup, a data folder or a record into your progress")
    add("source", type=Path, metavar="SOURCE", help="a folder may also be zipped")
    add("--data-dir", type=Path, metavar="DIR", help="the data folder to merge it into")

    add = command("stats", "print your totals")
    add("--json", action="store_true", help="print JSON")
    add("--data-dir", type=Path, metavar="DIR", help="the data folder to count")

    add = command("web", "build the browser version; needs npm and pip")
    add("out", nargs="?", type=Path, metavar="OUT", help="default: where a server looks for it")

    add = command("serve", "run a server for shared tables; needs no display")
    add("--host", default="127.0.0.1", metavar="H", help="0.0.0.0 opens it to the local network")
    add("--port", type=_integer(0, 65535), default=1994, metavar="P", help="0 picks a free one")
    add("--data-dir", type=Path, metavar="DIR", help="it keeps everything in DIR/server")
    add("--site", type=Path, metavar="DIR", help="the browser version's folder")
    add("--behind", metavar="URL", help="the public address of a proxy in front of it")
    add(
        "--proxy",
        action="append",
        default=[],
        type=_network,
        metavar="ADDRESS",
        help="the proxy's IP address or network, if it is not on this machine",
    )
    add("--pace", type=_pace, default=1.0, metavar="X", help="multiplies the computers' pauses")
    add("--keep-days", type=_days, metavar="N", help="remove tables N days after they close")

    add = command("verify", "check records against the rules, and print their totals")
    add("files", nargs="+", type=Path, metavar="FILE")

    add = command("simulate", "let computer players play")
    add("--game", choices=GAMES, default="ayafuda", help="default: ayafuda")
    add("--players", type=_players, metavar="A,B,C,D", help=f"each one of {_PLAYERS}")
    add("--matches", type=positive, metavar="N", help="how many matches of Ayafuda")
    add("--rounds", type=positive, metavar="N", help="how many rounds of Erzhang")
    add("--seed", type=SEED, default=0, metavar="S", help="default: 0")
    add("--think", type=_integer(0), default=0, metavar="N", help="play-outs a decision")
    add("--laps", type=_integer(1, LAPS), default=LAPS, metavar="N", help="of the deal: 1 or 2")
    add("--jobs", type=_integer(1, 61), default=min(cores, 61), metavar="N", help="processes")
    add("--record", type=Path, metavar="DIR", help="write a record of each game here")
    add("--json", action="store_true", help="print JSON")

    add = command("bench", "measure frames; needs no display")
    add("--json", action="store_true", help="print JSON")

    add = command("train", "train the expert's evaluator from nothing")
    add("out", type=Path, metavar="OUT", help="the weights, such as resources/weights.npz")
    add("--lessons", type=positive, default=900, metavar="N", help="of 1,000 rounds each")
    add("--seed", type=SEED, default=0, metavar="S", help="default: 0")

    parser.epilog += f"\n{EXAMPLES}"
    return commands.choices


def _index_of_command(argv: Sequence[str], commands: dict[str, _Parser]) -> int | None:
    """Return the index of the first word that names a command and is not an option's value."""
    switches = [name for command in commands.values() for name in command.switches]
    for place, (word, following) in enumerate(pairwise(argv), 1):
        takes_none = "=" in word or any(name.startswith(word) for name in switches)
        if following in commands and (takes_none or not word.startswith("--")):
            return place
    return None


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _main_parser()
    commands = _add_commands(parser)
    if argv and argv[0].startswith("-") and (place := _index_of_command(argv, commands)):
        # Treat options before the command as if they followed it. Window options are always valid.
        given, rest = _main_parser(add_help=False).parse_known_args(argv[:place])
        given.command = argv[place]
        arguments = commands[given.command].parse_args([*rest, *argv[place + 1 :]], given)
    else:
        arguments = parser.parse_args(argv)
    if "daily" in arguments and arguments.command != "play":
        parser.error("--daily takes no command")
    if arguments.command == "simulate":
        needed = {"ayafuda": {"players", "matches"}, "erzhang": {"rounds"}}[arguments.game]
        present = {name for name in ("players", "matches", "rounds") if getattr(arguments, name)}
        if present != needed:
            parser.error("simulate takes --players and --matches, or --game erzhang and --rounds")
    if arguments.command == "replay" and arguments.gif and arguments.line and not arguments.png:
        parser.error("--gif films a --round; --line is for --png")
    return arguments
