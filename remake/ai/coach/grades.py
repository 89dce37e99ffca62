"""Gives a grade from A+ to F for the points that a player's mistakes cost per round."""

# The most points that mistakes may cost in an average round, for each grade.
LIMITS = {
    "A+": 1,
    "A": 3,
    "A-": 5,
    "B+": 8,
    "B": 11,
    "B-": 15,
    "C+": 19,
    "C": 24,
    "C-": 30,
    "D": 38,
}
GRADES = (*LIMITS, "F")  # the best first


def grade(loss_per_round: float) -> str:
    return next((grade for grade, limit in LIMITS.items() if loss_per_round <= limit), GRADES[-1])
