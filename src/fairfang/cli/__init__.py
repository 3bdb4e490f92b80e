"""The command line: it parses arguments, calls the library, prints, and exits."""

from .app import main

__all__ = ["main"]
