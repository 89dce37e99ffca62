"""The `replay` command opens a record in the viewer, or saves a picture or a film of it."""

from argparse import Namespace

from remake.app.export.pictures import film_round, write_picture
from remake.cli.output import CommandError, load
from remake.cli.play import in_window, make_app, need_display
from remake.scenes.viewer import Timeline
from remake.storage.files import FILM, PICTURE, check_output, finish


def run_replay(arguments: Namespace) -> int:
    app = make_app(arguments)
    path = arguments.file or app.services.library.latest()
    record = load(path)
    timeline = Timeline(record)

    last_line = record.cut_line or record.last_line
    if (arguments.line or 0) > last_line:
        raise CommandError(f"{path}: there is no line {arguments.line}: the last is {last_line}")
    number, rounds = arguments.round or 1, len(timeline.round_starts)
    if (arguments.round or arguments.gif) and number > rounds:
        raise CommandError(f"{path}: there is no round {number}: the record has {rounds}")
    if arguments.seat is not None and arguments.seat >= (seats := len(record.names())):
        raise CommandError(f"{path}: there is no seat {arguments.seat}: the last is {seats - 1}")
    for out, kind in (arguments.png, PICTURE), (arguments.gif, FILM):
        if out:
            check_output(out, kind)
    if not (arguments.png or arguments.gif):
        need_display()

    # Opening the viewer can mark the match as "cards seen", so every check comes first.
    viewer = app.games.replay(record, seat=arguments.seat)
    if arguments.all_hands:
        viewer.replay.toggle_hands()
    if arguments.line:
        viewer.replay.jump(timeline.position_of_line(arguments.line))
    elif arguments.round:
        viewer.replay.jump(timeline.round_starts[number - 1])
    elif arguments.png:
        viewer.replay.jump(timeline.end)

    if not (arguments.png or arguments.gif):
        viewer.replay.playing = viewer.replay.position == 0
        return in_window(app, lambda: None)
    viewer.replay.shows_controls = False
    if arguments.png:
        write_picture(app.services, arguments.png)
    if arguments.gif:
        finish(film_round(app.services, viewer, number, arguments.gif))
    return 0
