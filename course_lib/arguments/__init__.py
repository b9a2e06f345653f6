"""What every public function does to its arguments first, so that the formulas need no checks.

kinds.py has the annotations that say what a parameter must be, and the guards refuse unsuitable data.
"""

from .arrays import Matrix, Rows, Vector
from .validation import clean_arguments, guarded, validated

__all__ = ["Matrix", "Rows", "Vector", "clean_arguments", "guarded", "validated"]
