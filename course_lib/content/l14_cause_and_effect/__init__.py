"""All that lesson 14 asks and shows."""
