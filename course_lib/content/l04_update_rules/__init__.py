"""All that lesson 04 asks and shows."""
