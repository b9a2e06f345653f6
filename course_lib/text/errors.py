"""The error that the `course` command shows without a traceback."""


class CourseError(Exception):
    """Something the user can put right, said in one line."""
