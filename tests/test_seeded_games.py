"""A seed deals and plays the same games as it did in the first release."""

import contextlib
import io
import json
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from remake import ai, ayafuda, erzhang, storage
from remake.cli import main
from remake.erzhang.commands import Apply, PlaceBet, Stay
from tests.support import GOLDEN


def room(clock=lambda: 0):
    start = erzhang.Start(1, "erzhang", ("a", "b", "c"), coins=(900_000, 5_000, 5_000))
    return erzhang.Room(start, clock, 7)


def printed(*argv):
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        main(argv)
    return out.getvalue()


def digest(lines):
    return sha256(b"".join(lines)).hexdigest()[:16]


def room_events():
    """Play twelve rounds of Erzhang, first against the house and then against a banker."""
    now, news = 0, []
    table = room(lambda: now)
    for player in range(3):
        table.enter(player)
    table.open()
    table.send(0, Apply())
    while table.session.rounds < 12:
        now += 1
        if table.phase is erzhang.Phase.YIELDING:
            table.send(0, Stay())
        elif table.phase is erzhang.Phase.BETTING and table.seconds_left > 25:
            table.send(1 + now % 2, PlaceBet(list(erzhang.Area)[now % 6], 1 + now % 7))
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


def test_a_seed_still_deals_and_plays_the_same_games():
    assert games() == json.loads((GOLDEN / "seeded-games.json").read_bytes())
