"""General slips: small faults that can be made in any calculation, and that need no entry in an exercise."""
