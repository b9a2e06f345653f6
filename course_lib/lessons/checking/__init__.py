"""Test lessons and their exercises. Our own tests and `course edition check` both use this."""
