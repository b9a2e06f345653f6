"""The course as a website: pages to read, and JupyterLite, in which Python runs in the browser tab."""
