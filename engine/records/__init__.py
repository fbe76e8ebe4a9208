"""Frozen data, and the annotations that describe it to saves, forms and rosters."""

from .record import Field, Record, remembered, remembered_last

__all__ = ["Field", "Record", "remembered", "remembered_last"]
