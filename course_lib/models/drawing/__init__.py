"""Draw a fitted model: its prediction against each column, with the other columns held fixed."""
