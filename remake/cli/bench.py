"""The `bench` command measures frame times, and prints them as a table or as JSON."""

from argparse import Namespace

from remake.app.bench import bench
from remake.cli.output import print_json
from remake.shells.window.window import WindowShell


def run_bench(arguments: Namespace) -> int:
    results = bench(WindowShell(headless=True).draw)
    if arguments.json:
        print_json(results)
        return 0
    print(" " * 18 + "".join(f"{machine:>10}" for machine in results))
    for name in results["modern"]:
        print(f"{name:<18}" + "".join(f"{figures[name]:>10}" for figures in results.values()))
    return 0
