"""Play Ayafuda from a checkout. `python run.py --help` lists the commands."""

from remake.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
