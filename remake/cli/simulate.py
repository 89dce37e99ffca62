"""The `simulate` command, which lets computer players play and prints their results."""

import gc
from argparse import Namespace
from collections.abc import Generator
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from remake import __version__, ayafuda, erzhang
from remake.ai import Player
from remake.ai.regulars import HABITS, play_session
from remake.ai.side_by_side import play_matches
from remake.ai.simulation import Figure, Outcome, Standings, seat_players
from remake.ayafuda.events import MatchEvent
from remake.cli.output import CommandError, print_json
from remake.cli.own_players import LEVEL, OwnPlayer, OwnPlayerError, is_file, name_of
from remake.cli.workers import Workers
from remake.storage import encode
from remake.storage.files import write_atomically
from remake.storage.formats import NEWEST_FORMAT
from remake.storage.lines import LARGEST_FILE

MATCHES_PER_SEED = 10**9  # so that runs with different seeds never share a match
BATCH_SIZE = 100  # the most matches that one process plays at once


def run_simulate(arguments: Namespace) -> int:
    if arguments.record:
        arguments.record.mkdir(parents=True, exist_ok=True)
    simulate = {"ayafuda": _simulate_ayafuda, "erzhang": _simulate_erzhang}[arguments.game]
    simulate(arguments)
    return 0


def _save(path: Path, text: bytes) -> None:
    """Write a record. Replace an existing file only if it holds the beginning of the same game."""
    if path.exists() and not text.startswith(path.read_bytes()):
        raise CommandError(f"{path}: another game is recorded here; choose another folder or seed")
    write_atomically(path, text, durable=False)


def _players(arguments: Namespace, seed: int) -> list[Player]:
    seats = enumerate(arguments.players)
    levels = [OwnPlayer(name, seed, seat) if is_file(name) else name for seat, name in seats]
    return seat_players(levels, seed, arguments.think)


def _play_batch(arguments: Namespace, numbers: range) -> list[tuple[Outcome, bytes] | CommandError]:
    """Play the numbered matches, and return each outcome with its record if one was asked for.

    If a player's file fails, the list has the error in that match's place, and ends there.
    """
    gc.set_threshold(20_000)  # by default, garbage collection rescans the live views too often
    seeds = [arguments.seed * MATCHES_PER_SEED + number for number in numbers]
    try:
        played = play_matches([(_players(arguments, seed), seed) for seed in seeds], arguments.laps)
    except OwnPlayerError as error:
        place = seeds.index(error.seed)
        again = f"--seed {arguments.seed} --matches {numbers[place]}"
        # The earlier matches were under way too, and one of them may fail as well.
        return [
            *_play_batch(arguments, numbers[:place]),
            CommandError(f"{error}; repeat with {again}"),
        ]
    return [
        (Outcome.of(events), _record(arguments, seed, events) if arguments.record else b"")
        for seed, events in zip(seeds, played, strict=True)
    ]


def _record(arguments: Namespace, seed: int, events: list[MatchEvent]) -> bytes:
    levels, laps = [LEVEL if is_file(each) else each for each in arguments.players], arguments.laps
    names = tuple(f"{name_of(each)} {seat}" for seat, each in enumerate(arguments.players))
    start = ayafuda.Start(
        NEWEST_FORMAT, "ayafuda", names, None, seed, __version__, levels, laps=laps
    )
    return b"".join(map(encode, [start, *events]))


def _outcomes(arguments: Namespace) -> Generator[Outcome]:
    """Yield each match's outcome. Records are written here, so a killed worker damages none."""
    count, jobs = arguments.matches, min(arguments.jobs, arguments.matches)
    size = 1 if arguments.think else min(-(-count // jobs), BATCH_SIZE)
    numbers = range(1, count + 1)
    batches = (numbers[first : first + size] for first in range(0, count, size))
    with Workers(jobs) as workers:
        play = partial(_play_batch, arguments)
        played = workers.in_order(play, batches) if jobs > 1 else map(play, batches)
        for number, result in enumerate(chain.from_iterable(played), 1):
            if isinstance(result, CommandError):
                raise result
            outcome, text = result
            if arguments.record:
                _save(arguments.record / f"ayafuda-{arguments.seed}-{number:05}.jsonl", text)
            yield outcome


def _simulate_ayafuda(arguments: Namespace) -> None:
    count, standings = arguments.matches, Standings()
    names = [name_of(each) for each in arguments.players]
    for path in filter(is_file, arguments.players):
        Path(path).open("rb").close()  # a file that cannot be read fails here, in the usual words
    with closing(_outcomes(arguments)) as played:
        for outcome in tqdm(played, total=count, unit="match", disable=None, leave=False):
            standings.add(outcome)
    rounds, moves = standings.rounds, standings.moves
    seats = [standings.figures(seat) for seat in range(len(arguments.players))]
    if arguments.json:
        rows = [
            {"player": player, "total": standings.totals[seat]}
            | {name: figure.mean for name, figure in seats[seat].items()}
            | {f"{name}_margin": figure.margin for name, figure in seats[seat].items()}
            for seat, player in enumerate(names)
        ]
        print_json({"matches": count, "rounds": rounds, "moves": moves, "seats": rows})
        return
    caution = ", and rough with so few matches" if count < 30 else ""
    print(f"matches {count:,}, rounds {rounds:,}, moves {moves:,}; ± is a 95% interval{caution}")
    width = max(7, *map(len, names))
    print(f"seat {'player':<{width}}{'points a round':>18}{'rounds won':>18}{'first places':>18}")
    for seat, (player, figures) in enumerate(zip(names, seats, strict=True)):
        cells = map(_cell, figures.values(), ("+.1f", ".1%", ".1%"))
        print(f"{seat:>4} {player:<{width}}" + "".join(cells))


def _cell(figure: Figure, shape: str) -> str:
    margin = "" if figure.margin is None else f" ± {figure.margin:{shape.lstrip('+')}}"
    return f"{figure.mean:{shape}}{margin}".rjust(18)


def _simulate_erzhang(arguments: Namespace) -> None:
    names, coins = zip(*((habit.name, habit.coins) for habit in HABITS), strict=True)
    start = erzhang.Start(
        NEWEST_FORMAT, "erzhang", names, None, arguments.seed, __version__, coins=coins
    )
    session, text, bets, doors_won = erzhang.Session(start), bytearray(encode(start)), 0, 0
    with tqdm(total=arguments.rounds, unit="round", disable=None, leave=False) as bar:
        for event in play_session(start, arguments.rounds, arguments.seed):
            session.push(event)
            if arguments.record:
                text += encode(event)
            if len(text) > LARGEST_FILE:
                raise CommandError(
                    f"round {session.rounds:,} takes the record past 64 MB: ask for fewer"
                )
            if isinstance(event, erzhang.Round):
                bets, doors_won = bets + len(event.bets), doors_won + sum(event.won.values())
                bar.update()
    if arguments.record:
        _save(arguments.record / f"erzhang-{arguments.seed}.jsonl", bytes(text))
    seats = [
        {"player": name, "start": before, "coins": after}
        for name, before, after in zip(names, coins, session.totals, strict=True)
    ]
    if arguments.json:
        print_json(
            {"rounds": session.rounds, "moves": bets, "doors_won": doors_won, "seats": seats}
        )
        return
    print(
        f"rounds {session.rounds:,}, bets {bets:,}, doors won {doors_won / session.rounds / 3:.1%}"
    )
    for seat in seats:
        print("{player} {start:>11,} -> {coins:>11,}".format(**seat))
