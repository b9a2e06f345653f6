"""What a project's notebook calls.

Its page is handed in, so it shows values only of the analysed columns.
"""

from .reading import describe, read_table
from .stages import Project

__all__ = ["Project", "describe", "read_table"]
