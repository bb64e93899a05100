"""Measurements of hearing and speed. See docs/benchmarks.md."""

import os

# As in the host's workers, and before numpy loads. Spare threads spin, which would count as time spent computing.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
