"""Read what the first release (0.1) left in students' files.

Its copies hold no record of the cells that they were given, and its verdicts were plain text. The two data
files here stand in for what it did not store, and must never change.
"""
