"""Time the `course` command beside the same command in another checkout, such as the last release.

Usage: python -m tests.benchmarks.command_speed OTHER_CHECKOUT. The two take turns, each in a new process, and
the times are processor time, with the imports.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

COMMANDS = ["--help", "copy work", "update work", "progress work", "hand-in 3 work", "export solutions key"]
COMMANDS += ["fresh 3 work", "export live class", "export nbgrader grading", "export exam exam --versions 3"]
# The last release does not have these, so there is nothing to compare them with.
NEW_COMMANDS = ["export quiz quiz", "edition new ours --lessons 0-6,12", "edition update ours"]
NEW_COMMANDS += ["edition check ours", "export site site"]


def seconds(checkout, command, folder):
    before = os.times()
    subprocess.run(
        [sys.executable, "-m", "course_lib", *command.split()],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(checkout.resolve())},
        stdout=subprocess.DEVNULL,
        check=True,
    )
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main(other):
    this = Path(__file__).parents[2]
    with tempfile.TemporaryDirectory() as our_folder, tempfile.TemporaryDirectory() as their_folder:
        for command in COMMANDS:
            ours, theirs = seconds(this, command, our_folder), seconds(other, command, their_folder)
            print(f"course {command:<34}{ours:6.2f} s  × {ours / theirs:.2f}", flush=True)
        for command in NEW_COMMANDS:
            print(f"course {command:<34}{seconds(this, command, our_folder):6.2f} s", flush=True)
        updating = seconds(this, "update work", their_folder)
        print(f"course update, on the other checkout's copy: {updating:.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
