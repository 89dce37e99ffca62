"""Gains and losses, as they are written."""

from remake.toolbox.palette import BLACK, GREEN, RED


def signed(amount: float) -> str:
    return f"{round(amount):+,}" if round(amount) else "0"


def ink_for(amount: float) -> int:
    """On white: gains green, losses red."""
    return GREEN if amount > 0 else RED if amount < 0 else BLACK
