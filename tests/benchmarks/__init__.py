"""Measurements, not tests. docs/contributor/performance.md has their commands and results."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
