"""Joining two edits of one record."""

from ..records.edits import joined

__all__ = ["joined"]
