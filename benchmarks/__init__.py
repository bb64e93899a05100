"""Measurements of hearing and speed. See docs/benchmarks.md."""
