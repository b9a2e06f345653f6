"""Try the claims in a lesson's text on fifty other seeds.

Usage: python tools/other_seeds.py NOTEBOOK ...
"""

import sys
from pathlib import Path

from course_lib.lessons import originals
from course_lib.lessons.checking import prose

SEEDS = range(1, 51)

if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        lesson = originals.read(path)
        failed = {seed: found for seed in SEEDS if (found := prose.faults(lesson, seed))}
        print(path, failed or f"holds for {len(SEEDS)} seeds")
