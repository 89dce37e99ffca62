"""These functions format and colour amounts that were won or lost."""

from remake.toolbox.palette import BLACK, GREEN, RED


def signed(amount: float) -> str:
    return f"{round(amount):+,}" if round(amount) else "0"


def ink_for(amount: float) -> int:
    """Return an amount's text colour: green for a gain, red for a loss, and black for zero."""
    return GREEN if amount > 0 else RED if amount < 0 else BLACK
