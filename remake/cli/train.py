"""The `train` command, which trains the expert's evaluator from scratch and saves its weights."""

from argparse import Namespace
from collections import deque

from tqdm import tqdm

from remake.ai.training.course import IN_FLIGHT, train
from remake.cli.workers import Workers
from remake.storage.files import WEIGHTS, check_output, exporting


def run_train(arguments: Namespace) -> int:
    check_output(arguments.out, WEIGHTS)  # fail now, not in an hour
    with Workers(IN_FLIGHT) as pool:
        course = train(arguments.lessons, arguments.seed % 2**64, pool)  # NumPy needs a seed >= 0
        bar = tqdm(course, total=arguments.lessons, unit="lesson", disable=None)
        (evaluator,) = deque(bar, maxlen=1)
    with exporting(arguments.out, WEIGHTS) as draft:
        evaluator.save(draft)
    print(f"wrote {arguments.out}")
    return 0
