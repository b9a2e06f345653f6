"""The Python that runs only in a browser tab."""
