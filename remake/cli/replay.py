"""Watch a record, or save a picture or a film of it."""

from argparse import Namespace

from remake.app.pictures import snapshot, write_film
from remake.cli.output import CommandError, load
from remake.cli.play import in_window, make_app


def run(arguments: Namespace) -> int:
    app = make_app(arguments)
    path = arguments.file or app.services.library.latest()
    record = load(path)
    viewer = app.replay(record)
    timeline = viewer.replay.timeline
    if arguments.all_hands:
        viewer.replay.toggle_hands()

    last_line = record.cut_line or (record.lines[-1] if record.lines else 1)
    if (arguments.line or 0) > last_line:
        raise CommandError(f"{path}: there is no line {arguments.line}: the last is {last_line}")
    number, rounds = arguments.round or 1, len(timeline.round_starts)
    if (arguments.round or arguments.gif) and number > rounds:
        raise CommandError(f"{path}: there is no round {number}: the record has {rounds}")
    if arguments.line:
        viewer.jump(timeline.position_of_line(arguments.line))
    elif arguments.round:
        viewer.jump(timeline.round_starts[number - 1])
    elif arguments.png:
        viewer.jump(timeline.end)

    if not (arguments.png or arguments.gif):
        viewer.playing = viewer.replay.position == 0
        return in_window(app, lambda: None)
    viewer.shows_controls = False
    for out in filter(None, (arguments.png, arguments.gif)):
        if out.suffix.lower() == ".jsonl" or (out.exists() and out.samefile(path)):
            raise CommandError(f"{out}: that is a record's name; give the picture another")
    if arguments.png:
        snapshot(app.desktop).save(arguments.png, "PNG", optimize=True)
    if arguments.gif:
        viewer.jump(timeline.round_starts[number - 1] - 1)
        last = timeline.round_starts[number] - 1 if number < rounds else timeline.end
        app.desktop.stale = True
        write_film(app.desktop, viewer, last, arguments.gif)
    return 0
