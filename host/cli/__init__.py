"""The kipling-host command."""

from .main import main

__all__ = ["main"]
