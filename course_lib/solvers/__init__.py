"""Ways to find the least cost that are quick on large tables, lose few digits, and report any failure."""
