"""The processor time of a check in its slowest case: a wrong answer that nothing explains.

Usage: python -m tests.benchmarks.check_speed
"""

import statistics
import time

from course_lib.authoring import Exercise
from course_lib.checker.bug_hunts import bug_hunt
from course_lib.checker.diagnosis import judge
from course_lib.exercises.catalogue import ITEMS
from tests.exercises.conftest import Notebook

SPOILER = """
def spoiled(result):
    return tuple(map(spoiled, result)) if isinstance(result, tuple) else np.cos(np.array(result, dtype=float))
"""


def seconds(exercise, answer):
    start = time.process_time()
    judge(exercise, answer)
    return time.process_time() - start


if __name__ == "__main__":
    import tempfile
    from pathlib import Path

    right, wrong = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        notebook = Notebook(Path(folder), said=None)
        notebook.run(SPOILER)
        for name, exercise in ITEMS.items():
            if isinstance(exercise, Exercise):
                notebook.run(bug_hunt(exercise.code))
                seconds(exercise, notebook.names[name])  # this imports whatever the reference needs
                right[name] = seconds(exercise, notebook.names[name])
                body, _, result = bug_hunt(exercise.code).rpartition("return ")
                notebook.run(f"{body}return spoiled(({result}\n))")
                wrong[name] = seconds(exercise, notebook.names[name])
    for title, times in ("right", right), ("wrong, and unexplained", wrong):
        slowest = sorted(times, key=times.get, reverse=True)[:5]
        print(
            f"{title}: median {statistics.median(times.values()):.3f} s;",
            *(f"{name} {times[name]:.2f}" for name in slowest),
        )
