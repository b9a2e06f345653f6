"""All that lesson 12 asks and shows."""
