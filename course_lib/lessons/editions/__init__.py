"""An instructor's own edition of the course: starting one, correcting it, checking it, and giving it out."""
