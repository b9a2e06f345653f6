"""A lesson for live coding, which JupyterLab also presents as slides."""
