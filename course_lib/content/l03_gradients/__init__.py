"""All that lesson 03 asks and shows."""
