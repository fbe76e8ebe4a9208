"""The rules as executable examples. docs/testing.md gives the format."""
