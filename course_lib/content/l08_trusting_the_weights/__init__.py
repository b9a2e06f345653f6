"""All that lesson 08 asks and shows."""
