"""What the lessons ask and show: one folder for each lesson, named after its notebook with an `l` in front.

Students' records hold the names of the items and of the mistakes, so a name that has been released stays.
"""
