"""Let computer players play."""

import signal
from argparse import Namespace
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from tqdm import tqdm

from remake import __version__, ayafuda, erzhang
from remake.ai.regulars import HABITS, play_session
from remake.ai.simulation import Figure, Outcome, play_match, seat_figures, seat_players
from remake.cli.output import CommandError, print_json
from remake.events import FORMAT, Event
from remake.storage.records import LARGEST_FILE, encode

MATCHES_A_SEED = 10**9  # so that no two runs share a match


@contextmanager
def workers(count: int | None = None) -> Iterator[ProcessPoolExecutor]:
    """Started afresh on every system, and deaf to Ctrl-C, which is the parent's to report."""
    deaf = signal.SIGINT, signal.SIG_IGN
    pool = ProcessPoolExecutor(count, get_context("spawn"), signal.signal, deaf)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def run(arguments: Namespace) -> int:
    if arguments.record:
        arguments.record.mkdir(parents=True, exist_ok=True)
    {"ayafuda": _matches, "erzhang": _session}[arguments.game](arguments)
    return 0


def _save(path: Path, events: Iterable[Event]) -> None:
    text = b"".join(map(encode, events))
    if len(text) > LARGEST_FILE:
        raise CommandError(f"{path}: a record cannot be larger than 64 MB; ask for fewer rounds")
    if path.exists() and path.read_bytes() != text:
        raise CommandError(f"{path}: another game is recorded here; choose another folder or seed")
    path.write_bytes(text)


def _match(arguments: Namespace, number: int) -> Outcome:
    levels, seed = arguments.players, arguments.seed * MATCHES_A_SEED + number
    events = list(play_match(seat_players(levels, seed, arguments.think), seed))
    if arguments.record:
        names = tuple(f"{level} {seat}" for seat, level in enumerate(levels))
        start = ayafuda.Start(FORMAT, "ayafuda", names, None, seed, __version__, levels)
        _save(arguments.record / f"ayafuda-{arguments.seed}-{number:05}.jsonl", [start, *events])
    return Outcome.of(events)


def _matches(arguments: Namespace) -> None:
    count, jobs, play = arguments.matches, arguments.jobs, partial(_match, arguments)
    chunk = 1 if arguments.think else min(count // (8 * jobs) + 1, 50)
    with workers(jobs) as pool:
        numbers = range(1, count + 1)
        played = (
            pool.map(play, numbers, chunksize=chunk) if min(jobs, count) > 1 else map(play, numbers)
        )
        outcomes = list(tqdm(played, total=count, unit="match", disable=None, leave=False))
    rounds, moves = (sum(getattr(each, name) for each in outcomes) for name in ("rounds", "moves"))
    seats = [seat_figures(outcomes, seat) for seat in range(len(arguments.players))]
    if arguments.json:
        rows = [
            {"player": level, "total": sum(outcome.totals[seat] for outcome in outcomes)}
            | {name: figure.mean for name, figure in seats[seat].items()}
            | {f"{name}_margin": figure.margin for name, figure in seats[seat].items()}
            for seat, level in enumerate(arguments.players)
        ]
        print_json({"matches": count, "rounds": rounds, "moves": moves, "seats": rows})
        return
    caution = ", and rough with so few matches" * (count < 30)
    print(f"matches {count:,}, rounds {rounds:,}, moves {moves:,}; ± is a 95% interval{caution}")
    print(f"seat player {'points a round':>18}{'rounds won':>18}{'first places':>18}")
    for seat, (level, figures) in enumerate(zip(arguments.players, seats, strict=True)):
        cells = map(_cell, figures.values(), ("+.1f", ".1%", ".1%"))
        print(f"{seat:>4} {level:<7}" + "".join(cells))


def _cell(figure: Figure, shape: str) -> str:
    margin = "" if figure.margin is None else f" ± {figure.margin:{shape.lstrip('+')}}"
    return f"{figure.mean:{shape}}{margin}".rjust(18)


def _session(arguments: Namespace) -> None:
    names, coins = zip(*((habit.name, habit.coins) for habit in HABITS), strict=True)
    start = erzhang.Start(FORMAT, "erzhang", names, None, arguments.seed, __version__, coins=coins)
    session, events, bets, doors_won = erzhang.Session(start), [], 0, 0
    with tqdm(total=arguments.rounds, unit="round", disable=None, leave=False) as bar:
        for event in play_session(start, arguments.rounds, arguments.seed):
            session.push(event)
            if arguments.record:
                events.append(event)
            if isinstance(event, erzhang.Round):
                bets, doors_won = bets + len(event.bets), doors_won + sum(event.won.values())
                bar.update()
    if arguments.record:
        _save(arguments.record / f"erzhang-{arguments.seed}.jsonl", [start, *events])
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
