"""The only code that touches the browser's own objects."""

# On every name in storage and every channel, as other sites may share the origin.
PREFIX = "inchmat"
