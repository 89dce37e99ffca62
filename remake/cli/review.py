"""The `review` command, which rates one seat's decisions in a recorded match."""

from argparse import Namespace

from remake.ai.coach.reasons import sentence
from remake.ai.coach.review import Rating, Review
from remake.ayafuda import Match, Move
from remake.cli.output import CommandError, data_folder, load, print_json, with_progress
from remake.storage import Record
from remake.storage.files import printable
from remake.storage.library import Library
from remake.storage.records import seat_names
from remake.toolbox.strings import Strings, system_language


def run_review(arguments: Namespace) -> int:
    record = load(arguments.file)
    if not isinstance(record.game, Match):
        raise CommandError(f"{arguments.file}:1: only a match of Ayafuda can be reviewed")
    seat = record.you if arguments.seat is None else arguments.seat
    if seat != record.you:  # the review reveals cards of that seat's hidden hand
        Library(data_folder(arguments)).note_cards_seen(record)
    review = Review(record.events, seat, record.unrated(seat))
    strings = Strings(arguments.lang or system_language())
    with_progress(review.progress for _ in review.run())
    if arguments.json:
        print_json(
            {
                "seat": review.seat,
                "decisions": [_as_json(rating, record, strings) for rating in review.ratings],
                "mistakes": len(review.mistakes),
                "given_away": round(review.given_away, 1),
                "loss_per_round": review.loss_per_round,
                "grade": review.grade,
                "play": review.play,
                "luck": review.luck,
                "totals": review.totals,
            }
        )
    else:
        _print_table(review, record, strings)
    return 0


def _why(rating: Rating, record: Record, strings: Strings) -> str | None:
    names = [
        (strings.strings.get(f"names.{name}") if built_in else None) or printable(name)
        for name, built_in in seat_names(record, rating.position)
    ]
    return sentence(reason, strings, names) if (reason := rating.reason) else None


def _as_json(rating: Rating, record: Record, strings: Strings) -> dict[str, object]:
    def move(move: Move) -> dict[str, str]:
        parts = {"type": move.action, "card": move.card, "color": move.color}
        return {key: str(part) for key, part in parts.items() if part}

    return {
        "line": record.lines[rating.position],
        "round": rating.round,
        "played": move(rating.played),
        "best": move(rating.best),
        "loss": rating.loss,
        "margin": rating.margin,
        "mistake": rating.is_mistake,
        "why": _why(rating, record, strings),
    }


def _print_table(review: Review, record: Record, strings: Strings) -> None:
    name = printable(record.person_at(review.seat) or record.names()[review.seat])
    total = review.play + review.luck
    print(
        f"{name}: total {total:+}, decisions {len(review.ratings)}, mistakes {len(review.mistakes)}"
    )
    if review.grade:
        print(
            f"Grade {review.grade}: {review.loss_per_round} points a round given away."
            f" Play {review.play:+}, luck {review.luck:+}."
        )
    if review.mistakes:
        print(f"The mistakes gave away about {review.given_away:.0f} points. The worst first:")
        print(f"{'line':>6} {'round':>5}  {'played':<10} {'best':<10} expected loss")
    for rating in review.mistakes:
        print(
            f"{record.lines[rating.position]:>6} {rating.round:>5}  {rating.played!s:<10}"
            f" {rating.best!s:<10} {rating.loss:.1f} ± {rating.margin:.0f}"
        )
        print(f"{'':14}{_why(rating, record, strings)}")
    print("A move is called a mistake only when its loss is clear of the margin.")
