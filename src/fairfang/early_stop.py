"""Importing this lets Ctrl-C stop the command quietly while fairfang itself is still loading.

Python imports the whole package before it calls `main`, which then takes Ctrl-C over. In any other
program that imports fairfang, this does nothing.
"""

import os
import signal
import sys

INTERRUPTED = 130  # the exit code


def stop_at_once(number: int, frame: object) -> None:
    """Leave without raising, since a library that is half imported may turn that into any error."""
    os._exit(INTERRUPTED)


def _is_the_command() -> bool:
    program = sys.argv[0] if sys.argv else ""
    if program == "-m":  # as Python has it while it imports the package of `python -m NAME`
        program = sys.orig_argv[-len(sys.argv)].removeprefix("-m")
    return os.path.basename(program).removesuffix(".exe") == "fairfang"  # noqa: PTH119 - sooner


if _is_the_command() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    signal.signal(signal.SIGINT, stop_at_once)
