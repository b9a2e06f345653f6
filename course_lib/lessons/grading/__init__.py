"""Grading with nbgrader. `assignments`, `collecting` and `roster` can be imported without it."""
