"""Each walk here visits some screens for `tests.tour`, and yields a name at every one."""


def pages(person, name):
    person.choose("menu.how_to_play")
    for page in range(len(person.desktop.windows[-1].pages)):
        yield f"{name}-{page + 1}"
        person.key("right")
    person.key("escape")
