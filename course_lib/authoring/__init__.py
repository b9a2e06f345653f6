"""What a lesson's exercises and predictions are written with, in this course and in an instructor's own.

docs/writing-exercises.md has a complete example.
"""

from .code import Function
from .items import Case, Exercise, Item, Question, Task
from .mistakes import Mistake

__all__ = ["Case", "Exercise", "Function", "Item", "Mistake", "Question", "Task"]
