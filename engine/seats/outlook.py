"""The old name of `snapshot`."""

from .snapshot import snapshot_of

outlook = snapshot_of
