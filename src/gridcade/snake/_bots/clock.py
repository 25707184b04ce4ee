"""The one clock in Snake's package. It times bots, and no rule reads it."""

from time import perf_counter as now

__all__ = ["now"]
