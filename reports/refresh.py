"""Play the reports' stale commands in full, which for all of them takes hours. Then draw.

    refresh.py                    lists the stale commands, and plays them
    refresh.py run vampire-die    plays that one, stale or not

No program can tell whether a conclusion still holds. So each new result also waits in `unread/`,
and `make reports` and the tests fail until whoever has read the conclusions against it deletes it.
"""

import json
import sys

import draw
from commands import Command, cited
from staleness import changes, record, small_run

import fairfang
from fairfang.cli.progress_bar import ShownProgress


def stale():
    """The stale commands. It says what changed in each, and which conclusions rest on it."""
    for command, places in cited().items():
        if changed := changes(command, small_run(command)):
            print(f"`fairfang {command}` is stale: {', '.join(changed[:5])}", *places, sep="\n  ")
            yield command


def play(command):
    """Play it in full, and save the result."""
    print(f"Playing `fairfang {command}`", flush=True)
    with ShownProgress() as progress:
        result = getattr(fairfang, command.analysis)(command.scenario, progress=progress)
    save(result, command.unread)
    if command in draw.shown():
        save(result, command.kept)
    record(command)


def save(result, file):
    """Write it as `--out FILE.json` would, but with no white space."""
    file.parent.mkdir(exist_ok=True)
    text = json.dumps(result.model_dump(mode="json"), separators=(",", ":"))
    file.write_text(f"{text}\n", "utf-8")


def main(words):
    """Play the command that these words name, or else every stale one."""
    if words and tuple(words) not in cited():
        sys.exit(f"No report's table of commands has `fairfang {' '.join(words)}`.\n\n{__doc__}")
    for command in [Command(*words)] if words else list(stale()):
        play(command)
    draw.main()


if __name__ == "__main__":
    main(sys.argv[1:])
