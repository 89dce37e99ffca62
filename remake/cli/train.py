"""Train the evaluator from nothing."""

from argparse import Namespace
from collections import deque

from tqdm import tqdm

from remake.ai.training.course import IN_FLIGHT, train
from remake.cli.simulate import workers


def run(arguments: Namespace) -> int:
    arguments.out.open("ab").close()  # fail now, not in an hour
    with workers(IN_FLIGHT) as pool:
        course = train(arguments.lessons, arguments.seed, pool)
        bar = tqdm(course, total=arguments.lessons, unit="lesson", disable=None)
        deque(bar, maxlen=1)[0].save(arguments.out)
    print(f"wrote {arguments.out}")
    return 0
