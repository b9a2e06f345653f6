"""Run the README's two commands as they are written for this system: open the course, and run its tests.

Usage, in a fresh clone: python tools/follow_readme.py [--no-tests]
"""

import os
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[1]
ON_WINDOWS = sys.platform == "win32"
SHELL = ["powershell", "-Command"] if ON_WINDOWS else ["sh", "-c"]
SECONDS_TO_WAIT = 30
LINK = re.compile(r"(http://127\.0\.0\.1:\d+)/\S*\?(token=\w+)")


def commands() -> list[str]:
    """Return the lines of the README's first block of commands for this system."""
    language = "powershell" if ON_WINDOWS else "sh"
    blocks = re.findall(
        rf"```{language}\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL
    )
    return blocks[0].splitlines()


def fetched(address: str) -> bytes:
    """Return a page of JupyterLab's, which prints its link a moment before it starts to listen."""
    for _ in range(SECONDS_TO_WAIT):
        with suppress(urllib.error.URLError), urllib.request.urlopen(address) as reply:
            return reply.read()
        time.sleep(1)
    sys.exit("JupyterLab printed its link, but does not answer there.")


def open_the_course(command: str) -> None:
    """Start the course, fetch lesson 00 from the link that it prints, and stop it."""
    course = subprocess.Popen(
        [*SHELL, f"{command} --no-browser"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    )
    assert course.stdout
    for line in course.stdout:
        print(ascii(line.rstrip()))
        if link := LINK.search(line):
            break
    else:
        sys.exit("The course ended without printing its link.")
    try:
        if b"course_lib" not in fetched(f"{link[1]}/api/contents/00_start_here.ipynb?{link[2]}"):
            sys.exit("JupyterLab started, but not on the lessons.")
    finally:
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(course.pid)], check=True)
        else:
            os.killpg(course.pid, signal.SIGTERM)


if __name__ == "__main__":
    start, test = commands()
    open_the_course(start)
    print("The course opened.")
    if "--no-tests" not in sys.argv:
        sys.exit(subprocess.run([*SHELL, test], cwd=ROOT, check=False).returncode)
