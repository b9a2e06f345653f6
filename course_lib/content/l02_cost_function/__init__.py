"""All that lesson 02 asks and shows."""
