"""The types of the libraries that only the package's extras install."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from distributed import Client
    from matplotlib.axes import Axes
    from pandas import DataFrame
    from pyarrow import Table
else:  # so that typing.get_type_hints works without them
    Axes = Client = DataFrame = Table = Any

__all__ = ["Axes", "Client", "DataFrame", "Table"]
