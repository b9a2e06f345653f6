"""`course export quiz`."""

from pathlib import Path

from ...exercises.practice import papers
from ...exercises.practice.catalogue import BY_LESSON
from ...paper.dice import Dice
from .. import originals
from ..assessments import check_sizes, lessons_to_ask_about, secret_seed
from ..exports import write_new
from . import canvas, moodle
from .pools import pool


def export(
    folder: Path,
    versions: int = 30,
    questions: int | None = None,
    seed: str | None = None,
    optional: bool = False,
) -> list[str]:
    """Write FOLDER/moodle.xml and FOLDER/canvas.zip, and return what to tell the instructor."""
    check_sizes(versions, questions)
    seed = secret_seed(seed)
    hands = [BY_LESSON[lesson] for lesson in lessons_to_ask_about()]
    dice = Dice(f"quiz {seed}")
    chosen = papers.dealt(dice.shuffled(hands), optional, dice)[:questions]
    pools = [pool(kind, versions, seed) for hand in hands for kind in hand if kind in chosen]

    folder = folder.resolve()
    title = " ".join(f"{originals.title()}: {folder.name}".split())
    files = {
        folder / "moodle.xml": moodle.file(title, pools),
        folder / "canvas.zip": canvas.file(title, pools),
    }
    write_new(files)
    lines = [
        f"Pools, each of which gives a student one question: {len(pools)}. Versions in each: {versions}.",
        f"For Moodle, import {folder / 'moodle.xml'} into the question bank, as Moodle XML. "
        "Then add one random question from each of its categories to a quiz.",
        f"For Canvas, import {folder / 'canvas.zip'} as a QTI .zip file.",
        f"Both files hold the answers, so keep them to yourself. Their seed is {seed}",
    ]
    if small := [
        f"{each.kind.name} ({len(each.problems)})" for each in pools if len(each.problems) < versions
    ]:
        lines.insert(1, f"These kinds have fewer different versions than that: {', '.join(small)}.")
    return lines
