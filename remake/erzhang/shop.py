"""The card backs and table cloths that Erzhang's shop sells. They change only the look."""

# An item's name is its kind and its design. The first of each kind is free.
PRICES = {
    "back_waves": 0,
    "back_lattice": 2_000,
    "back_arrows": 10_000,
    "back_gold": 60_000,
    "cloth_blue": 0,
    "cloth_green": 2_000,
    "cloth_red": 10_000,
    "cloth_night": 60_000,
}
