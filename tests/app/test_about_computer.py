"""About This Computer shows measured times, and lets the game go on."""

from itertools import islice

from remake.app.autopilot import at_the_table
from remake.toolbox.input import Input
from remake.toolbox.pad import Table
from tests.support import Person, deal


def opened(person):
    person.choose("menu.about_computer")
    person.wait(20)
    return person.desktop.floating


def figures(person, table=-1):
    tables = [row for row in person.desktop.pad().rows if isinstance(row, Table)]
    return {name: rest for name, *rest in tables[table].rows}


def test_the_pad_shows_the_frames_figures_but_does_not_read_them_out(person):
    opened(person)
    shown = figures(person, 0)
    assert [*shown] == ["Late frames", "Drawing", "Thinking", "Idle", "Budget"]
    assert shown["Budget"] == ["8 ms"]
    assert "Idle" not in " ".join(person.desktop.pad().lines)


def test_the_game_is_played_as_usual_under_it(helped):
    window = opened(helped.sit_at(deal("R9 R1")))
    assert figures(helped) == {name: ["–"] * 3 for name in ("Matsu", "Ume", "Take")}
    helped.click_card("R9")
    helped.until(lambda: len(helped.record.events) > 4 and helped.table.controls.to_move)
    assert figures(helped)["Matsu"][1:] == ["1", "0"]  # a Weekend Player decides in one slice
    made = len(helped.record.events)
    helped.key("d")
    assert (len(helped.record.events) > made, helped.desktop.floating) == (True, window)
    helped.key("escape")
    assert helped.desktop.floating is None


def test_a_masters_thinking_shrinks_when_the_iici_is_chosen_in_it(tmp_path):
    def most_thought():
        efforts = set()
        for input in islice(at_the_table(person.app, person.table), 700):
            person.do([input])
            efforts |= {*person.app.ayafuda.match.referee.efforts.values()}
        return max(efforts), max(map(sum, person.app.budget.frames))

    person = Person(tmp_path, opponents="expert")  # each slice takes 1 ms by this person's clock
    window = opened(person)
    person.app.ayafuda.new_match()
    modern, _ = most_thought()
    person.click(window.buttons[1].rect.moved(*window.rect[:2]).center)
    person.app.ayafuda.new_match()
    iici, longest_frame = most_thought()
    assert modern.playouts > iici.playouts and modern.slices > 4 * iici.slices > 0
    assert round(1000 * modern.seconds) == modern.slices
    assert longest_frame < 0.005


def test_it_can_be_dragged_and_takes_the_clicks_on_what_it_covers(person):
    window = opened(person.sit_at(deal("R9")))
    x, y = person.card_point("R9")
    grip, goal = (window.rect.x + 100, window.rect.y - 8), (x, y - 110)
    person.do([Input(grip, True, True), Input(goal, down=True), Input(goal, released=True)])
    person.wait(30)
    person.click_card("R9")
    assert (window.rect.holds((x, y)), len(person.record.events)) == (True, 1)
    person.click(window.close_box.center)
    person.wait(30)
    person.click_card("R9")
    assert len(person.record.events) == 2
