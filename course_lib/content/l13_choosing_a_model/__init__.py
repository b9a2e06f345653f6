"""All that lesson 13 asks and shows."""
