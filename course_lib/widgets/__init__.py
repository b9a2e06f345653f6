"""What explorers are built from. Nothing here knows about regression."""
