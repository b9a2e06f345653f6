"""All that lesson 07 asks and shows."""
