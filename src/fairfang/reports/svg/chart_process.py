"""The chart library, in a process of its own, since it aborts where it cannot get its memory.

That process runs this file as a script, so this imports nothing of fairfang's. It reads one chart
from each line, and answers with one line, both as JSON.
"""

import atexit
import json
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Any

STOPPED = "the chart library stopped. It reserves over 30 GB of addresses, so lift any `ulimit -v`"

_lock = threading.Lock()  # one chart at a time
_running: list[subprocess.Popen[bytes]] = []  # the process, once a chart has been asked for


class ChartError(Exception):
    """The chart library could not draw a chart."""


def to_svg(spec: dict[str, Any]) -> str:
    """Draw a Vega-Lite chart as SVG, fetching nothing."""
    with _lock:
        try:
            answer = _ask(json.dumps(spec))
        except BaseException:  # after Ctrl-C, the next chart would get this one's answer
            _end_process()
            raise
    if "error" in answer:
        raise ChartError(f"the chart library failed with {answer['error']}")
    return answer["svg"]


def _ask(question: str) -> dict[str, str]:
    try:
        process = _process()
        assert process.stdin and process.stdout
        process.stdin.write(f"{question}\n".encode())
        process.stdin.flush()
        answer: dict[str, str] = json.loads(process.stdout.readline())
    except (OSError, ValueError):
        raise ChartError(STOPPED) from None
    return answer


def _process() -> subprocess.Popen[bytes]:
    if not _running or _running[0].poll() is not None:  # a notebook's stop button ends it too
        _end_process()
        command, pipe = [sys.executable, "-P", __file__], subprocess.PIPE
        _running.append(
            subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        )
    return _running[0]


@atexit.register
def _end_process() -> None:
    if _running:
        with suppress(OSError), _running.pop() as process:
            process.kill()


def _answer(question: bytes) -> dict[str, str]:
    try:
        import vl_convert

        return {"svg": vl_convert.vegalite_to_svg(json.loads(question), allowed_base_urls=[])}
    except Exception as error:
        return {"error": repr(error)[:200]}


if __name__ == "__main__":
    for line in sys.stdin.buffer:  # which ends when fairfang does, however that comes about
        print(json.dumps(_answer(line)), flush=True)
