"""The machine's cores and memory."""

import os

from shangyou._errors import Error


def threads_for(threads: int | None, executor: object = None) -> int:
    """By default every core, but one on an executor, which already runs a task on each."""
    if threads is not None:
        return threads
    if executor is not None:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, 256)


def _physical_mb() -> float:
    if not hasattr(os, "sysconf"):  # Windows, which refuses such memory at once
        return float("inf")
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**20


MACHINE_MB = _physical_mb()


def require_memory(megabytes: float, what: str, remedy: str) -> None:
    """Linux and macOS grant memory that they lack, and kill the process when it is used."""
    if megabytes > MACHINE_MB:
        raise Error(
            f"{what} would need {megabytes:,.0f} MB, "
            f"but this machine has {MACHINE_MB:,.0f} MB; {remedy}",
            code="no_memory",
            needed_mb=round(megabytes),
            machine_mb=round(MACHINE_MB),
        )
