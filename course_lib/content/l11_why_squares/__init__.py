"""All that lesson 11 asks and shows."""
