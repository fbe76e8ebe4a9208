"""The only code that touches the browser's own objects."""
