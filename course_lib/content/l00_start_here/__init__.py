"""All that lesson 00 asks and shows."""
