"""Measurements of hearing and speed. See docs/benchmarks.md."""

import os

# Set this before numpy loads, as the workers do. Spare threads spin, which would count as time spent computing.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
