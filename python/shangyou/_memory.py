"""Refusing work that the machine's memory cannot hold.

Linux and macOS grant memory that they do not have, and kill the process when it comes to be used.
"""

import os
from functools import cache

from shangyou import _core


@cache
def machine_mb() -> float:
    if not hasattr(os, "sysconf"):  # Windows, which refuses such memory at once
        return float("inf")
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**20


def require_memory(megabytes: float, what: str, remedy: str) -> None:
    if megabytes > machine_mb():
        raise _core.Error(
            f"{what} would need {megabytes:,.0f} MB, "
            f"but this machine has {machine_mb():,.0f} MB; {remedy}"
        )
