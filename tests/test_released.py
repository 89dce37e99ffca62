"""A program written against any release keeps working. Additions are allowed.

Each golden file in `RELEASES` is what this file printed when it was run as a script, with that
release's commit first on `PYTHONPATH`.
"""

import contextlib
import inspect
import io
import json
import re
from enum import Enum
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from remake import ai, ayafuda, erzhang, storage
from remake.ayafuda.view import Sighting
from remake.cli import main
from remake.cli.arguments import parse
from remake.erzhang.commands import BankLost, BetPlaced, BetTakenBack
from remake.erzhang.events import Join, Leave
from remake.erzhang.hands import Rank
from remake.storage.formats import Seated

GOLDEN = Path(__file__).parent / "golden"
RELEASES = {"13f46d7": "released.json", "3765871": "released-2.0.json"}
# No `__all__` lists these classes, but public calls return their objects.
RETURNED = Sighting, Rank, BankLost, BetPlaced, BetTakenBack, Join, Leave, Seated
PACKAGES = {package.__name__: package for package in (ayafuda, erzhang, ai, storage)}
WINDOW = "--original --no-original --machine modern --machine iici --lang en --lang ja --lang zh"
WINDOW += " --opponents random --opponents greedy --opponents expert"
WINDOW += " --seed -1 --scale 8 --mute --data-dir d"
COMMAND_LINES = [
    WINDOW,
    f"{WINDOW} erzhang {WINDOW}",
    "resume",
    f"resume f {WINDOW}",
    "replay",
    f"replay f --png o --line 1 --gif o --round 1 --all-hands {WINDOW}",
    "verify f g",
    "review f --seat 3 --json",
    "simulate --game ayafuda --players random,greedy,expert,expert --matches 1 --seed -1 --think 0"
    " --jobs 61 --record d --json",
    "simulate --game erzhang --rounds 1",
    "bench --json",
    "train o --lessons 1 --seed 0",
    "--daily 1994-07-09 --laps 1 --name n",
    "replay f --seat 9",
    "review f --lang zh --data-dir d",
    "simulate --players random,greedy,expert,expert --matches 1 --laps 1",
    "web o",
    "serve --host h --port 0 --data-dir d --site d --behind u --pace 0.5",
    f"join link {WINDOW}",
]


def parameters(function):
    try:
        listed = inspect.signature(function).parameters.values()
    except ValueError:  # an exception with no `__init__` of its own
        return []
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in listed
    ]


def room(clock=lambda: 0):
    start = erzhang.Start(1, "erzhang", ("a", "b", "c"), coins=(900_000, 5_000, 5_000))
    return erzhang.Room(start, clock, 7)


def instances():
    """Return one object of each class whose attributes are set only in `__init__`."""
    shuffler = ayafuda.Shuffler(1)
    return [
        *(ai.player(level) for level in ai.LEVELS),
        shuffler,
        ayafuda.CARDS[0],
        ayafuda.Match(),
        ayafuda.Round(shuffler.deal(1)),
        erzhang.DECK[0],
        erzhang.Buy("back_gold"),
        erzhang.Stake(erzhang.Area.DI, 1),
        erzhang.RefusedError("why", "message"),
        room(),
        room().session,
        room().stakes,
        storage.RecordError(Path("f"), 1, "cause"),
        storage.read_record(GOLDEN / "erzhang-broken-bank.jsonl"),
    ]


def interface():
    """Map each public name to its parameters, or to None if programs do not call it."""
    own = {type(each): vars(each) for each in instances()}
    things = {
        f"{name}.{member}": getattr(package, member)
        for name, package in PACKAGES.items()
        for member in package.__all__
    }
    returned = {kind.__name__: kind for kind in RETURNED}
    returned |= {f"remake.ai.player({level})": type(ai.player(level)) for level in ai.LEVELS}
    returned["remake.erzhang.Room.stakes"] = type(room().stakes)
    found = {}
    for name, thing in (things | returned).items():
        is_enum = inspect.isclass(thing) and issubclass(thing, Enum)
        is_plain = not callable(thing) or is_enum or thing is ai.Player or name in returned
        found[name] = None if is_plain else parameters(thing)
        if inspect.isclass(thing):
            ours = [kind for kind in thing.__mro__ if kind.__module__.startswith("remake")]
            members = {*own.get(thing, ()), *(member for kind in ours for member in vars(kind))}
            for member in sorted(members | set(getattr(thing, "__members__", ()))):
                value = getattr(thing, member, None)
                if not member.startswith("_"):
                    is_method = inspect.isfunction(value)
                    found[f"{name}.{member}"] = parameters(value) if is_method else None
    return found


def values():
    enums = ayafuda.Color, ayafuda.Glyph, ayafuda.Refusal, erzhang.Area, erzhang.Ask, erzhang.Phase
    return {f"{e.__name__}.{m.name}": repr(m.value) for e in enums for m in e} | {
        "View": " ".join(ayafuda.View._fields),  # programs unpack it, so it may not even grow
        "CARDS": repr([(int(card), card.code, card.worth) for card in ayafuda.CARDS]),
        "DECK": repr(ayafuda.DECK),
        "Erzhang's DECK": repr(erzhang.DECK),
        "DOORS": " ".join(erzhang.DOORS),
    }


def printed(*argv):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        main(argv)
    return out.getvalue()


def flags():
    commands = ["", "resume", "replay", "verify", "review", "simulate", "erzhang", "bench", "train"]
    commands += ["web", "serve", "join"]
    usages = {name: printed(*name.split(), "--help").split("\n\n")[0] for name in commands}
    return {name: sorted(re.findall(r"--[a-z-]+", usage)) for name, usage in usages.items()}


def digest(lines):
    return sha256(b"".join(lines)).hexdigest()[:16]


def room_events():
    """Play twelve rounds of Erzhang, first against the house and then against a banker."""
    now, news = 0, []
    table = room(lambda: now)
    for player in range(3):
        table.enter(player)
    table.open()
    table.send(0, erzhang.Ask.APPLY)
    while table.session.rounds < 12:
        now += 1
        if table.phase is erzhang.Phase.YIELDING:
            table.send(0, erzhang.Ask.STAY)
        elif table.phase is erzhang.Phase.BETTING and table.seconds_left > 25:
            table.send(1 + now % 2, erzhang.Stake(list(erzhang.Area)[now % 6], 1 + now % 7))
        news += table.tick()
    return [each for each in news if isinstance(each, erzhang.Round | erzhang.Shuffle)]


def simulated(options):
    """Run `simulate` and digest its records, without their first lines, which name the version."""
    with TemporaryDirectory() as folder:
        printed("simulate", *options.split(), "--jobs", "1", "--record", folder)
        paths = sorted(Path(folder).iterdir())
        lines = [line for path in paths for line in path.read_bytes().splitlines()[1:]]
        return [[path.name for path in paths], len(lines), digest(lines)]


def games():
    deals = [ayafuda.Shuffler(seed).deal(n) for seed in (0, 1, -5, 2**70, "彩") for n in (1, 2, 9)]
    found = {"deals": digest(map(storage.encode, deals))}
    for levels in ["greedy"] * 4, ["random"] * 4, ["greedy", "random"] * 2:
        players = [ai.player(level, seat) for seat, level in enumerate(levels)]
        events = [event for seed in (1, "two") for event in ai.play_match(players, seed)]
        found[",".join(levels)] = digest(map(storage.encode, events))
    found["room"] = digest(map(storage.encode, room_events()))
    for options in (
        "--players random,greedy,greedy,random --matches 3 --seed 4",
        "--game erzhang --rounds 40 --seed 4",
    ):
        found[options] = simulated(options)
    return found


@pytest.fixture(params=RELEASES)
def released(request):
    return json.loads((GOLDEN / RELEASES[request.param]).read_bytes())


def test_every_released_name_exists_and_accepts_the_same_arguments(released):
    now = interface()
    assert released["interface"].keys() - now.keys() == set()
    for name, before in released["interface"].items():
        if before is not None:
            positional = [each for each in before if each[1] != "KEYWORD_ONLY"]
            assert now[name][: len(positional)] == positional, name
            assert all(each in now[name] for each in before), name
            added = [each for each in now[name] if each not in before]
            assert all(default or kind.startswith("VAR") for _, kind, default in added), name


def test_the_constants_are_what_they_were(released):
    assert released["values"].items() <= values().items()
    assert {"random", "greedy", "expert"} <= ai.LEVELS.keys()


def test_the_errors_are_caught_as_they_were():
    assert issubclass(erzhang.RefusedError, ayafuda.RuleError)
    assert issubclass(ayafuda.RuleError, ValueError)


def test_every_command_has_the_flags_that_it_had(released):
    now = flags()
    for command, before in released["flags"].items():
        assert set(before) <= set(now[command]), command


@pytest.mark.parametrize("line", COMMAND_LINES, ids=lambda line: line[:20])
def test_a_command_line_that_was_accepted_still_is(line):
    assert parse(line.split()).command in ("play", *line.split())


def test_a_seed_still_deals_and_plays_the_same_games(released):
    assert games() == released["games"]


if __name__ == "__main__":
    parts = {"interface": interface(), "values": values(), "flags": flags(), "games": games()}
    text = json.dumps(parts, indent=1)
    print(re.sub(r"\n {3,}|\n  (?=\])", "", text))  # one entry a line
