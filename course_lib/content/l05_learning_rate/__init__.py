"""All that lesson 05 asks and shows."""
