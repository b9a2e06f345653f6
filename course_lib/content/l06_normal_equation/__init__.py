"""All that lesson 06 asks and shows."""
