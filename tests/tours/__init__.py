"""Walks through the screens, for `tests.tour`. Each yields a name at every screen."""


def pages(person, name):
    person.choose("menu.how_to_play")
    for page in range(len(person.desktop.windows[-1].pages)):
        yield f"{name}-{page + 1}"
        person.key("right")
    person.key("escape")
