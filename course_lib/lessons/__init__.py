"""What the `course` command does with the lessons: copy them for a student, export them for a teacher."""
