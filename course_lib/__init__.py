"""The companion package of the linear regression course. Start reading at regression.py."""

from importlib import import_module
from typing import Any

_HOMES = {
    "regression": (
        "fit_line predict cost gradient step max_stable_rate standardize "
        "unscale design_matrix normal_equation"
    ),
    "descent": "gradient_descent",
    "fitting": "fit",
    "tables": "read_table",
    "evaluation": "rmse r_squared polynomial_features cross_validate",
    "uncertainty": "vif bootstrap standard_errors ridge",
    "stochastic": "minibatch_epoch decayed_rate momentum_step minibatch_path",
    "exercises": "check hint solution progress",
}
_HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
_PACKAGES = ["datasets", "explore", "plots"]
__all__ = [*_HOME_OF, *_PACKAGES]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the maths and the `course` command do not wait for matplotlib."""
    if name in _PACKAGES:
        return import_module(f".{name}", __name__)
    if name in _HOME_OF:
        return getattr(import_module(f".{_HOME_OF[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
