"""All that lesson 09 asks and shows."""
