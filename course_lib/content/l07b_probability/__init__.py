"""All that lesson 07b asks and shows."""
