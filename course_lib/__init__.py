"""The companion package of the linear regression course. Start reading at regression.py.

The public names are listed in __init__.pyi. Each is imported on first use, so that the maths and the `course`
command do not wait for matplotlib.
"""

from functools import cache as _cache

import lazy_loader

from .runtime import importing as _importing

_import_public_name, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
__getattr__ = _cache(_importing()(_import_public_name))  # `importing` is only for work that is done once
