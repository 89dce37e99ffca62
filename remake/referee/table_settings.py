"""How long a shared table waits for people, and how many it holds."""

from typing import NamedTuple


class TableSettings(NamedTuple):
    """A shared table's waiting times, in seconds, and the most people that it holds."""

    pace: float = 1  # multiplies the computer players' pauses and the showing of a round
    stand_in_after: float = 10  # until a computer player moves for a person who is away
    next_deal_after: float = 15  # until the next deal, if somebody is not ready
    new_host_after: float = 30  # until a host who is away is replaced
    drawn_card_time: float = 5  # the least time allowed for playing or keeping a drawn card
    most_people: int = 50
