"""`python -m course_lib` is the `course` command."""

from .cli import main

main()
