"""grades.csv, with no zero for work that was never graded. nbgrader_config.json gives this to `export`."""

from pathlib import Path
from typing import Any

from nbgrader.plugins import CsvExportPlugin

from .. import spreadsheets

NOT_GRADED = "not graded"
HEADER = """assignment duedate timestamp student_id last_name first_name email
    raw_score late_submission_penalty score max_score"""


class GradesExporter(CsvExportPlugin):
    """nbgrader's own columns. Its own writer quotes nothing, and scores work that it could not grade as 0."""

    def export(self, gradebook: Any) -> None:
        rows = [
            self._row(assignment, student)
            for assignment in _chosen(gradebook.assignments, "name", self.assignment)
            for student in _chosen(gradebook.students, "id", self.student)
        ]
        file = Path(self.to or "grades.csv")
        self.log.info("Exporting grades to %s", file)
        file.write_bytes(spreadsheets.as_csv([HEADER.split(), *rows], "utf-8", lineterminator="\n"))

    def _row(self, assignment: Any, student: Any) -> list[object]:
        work = next((each for each in student.submissions if each.assignment is assignment), None)
        course = self.parent.coursedir
        handed_in, graded = (
            Path(course.format_path(step, student.id, assignment.name)).exists()
            for step in (course.submitted_directory, course.autograded_directory)
        )
        scores: list[object] = (
            [work.score, work.late_submission_penalty, score_of(work)] if work else [0.0] * 3
        )
        if handed_in and not graded:
            self.log.warning("%s handed in %s, but it is not graded.", student.id, assignment.name)
            scores = [NOT_GRADED, scores[1], NOT_GRADED]
        who = student.id, student.last_name, student.first_name, student.email
        return [
            *(assignment.name, assignment.duedate, work and work.timestamp),
            *(spreadsheets.as_text(text or "") for text in who),
            *scores,
            assignment.max_score,
        ]


def score_of(submission: Any) -> float:
    """Return the points for one of nbgrader's submissions, after any penalty for lateness."""
    return max(0.0, submission.score - submission.late_submission_penalty)


def _chosen(everything: list[Any], attribute: str, wanted: list[Any]) -> list[Any]:
    return [each for each in everything if not wanted or getattr(each, attribute) in map(str, wanted)]
