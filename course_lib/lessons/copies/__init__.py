"""A student's own copy of the lessons: making it, updating it with their work kept, and packing it up."""
