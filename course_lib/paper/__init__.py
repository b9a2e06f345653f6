"""Setting and marking problems that are worked on paper. Nothing here knows about regression."""
