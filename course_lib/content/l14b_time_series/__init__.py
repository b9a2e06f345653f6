"""All that lesson 14b asks and shows."""
