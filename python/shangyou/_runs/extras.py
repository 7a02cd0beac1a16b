"""The libraries that only the package's extras install, which are imported on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from distributed import Client
    from matplotlib.axes import Axes
    from pandas import DataFrame
else:  # so that typing.get_type_hints works without them
    Axes = Client = DataFrame = Any

__all__ = ["Axes", "Client", "DataFrame", "optional"]


def optional(module: str, extra: str) -> Any:
    """A module that only one of the package's extras installs."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {error.name}: pip install 'shangyou[{extra}]'", name=error.name
        ) from None
