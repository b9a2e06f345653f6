"""All that lesson 01 asks and shows."""
