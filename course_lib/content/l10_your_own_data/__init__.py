"""All that lesson 10 asks and shows."""
