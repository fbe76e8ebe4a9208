"""Inchmat: a battlemat that knows the rules. Its engine is `inchmat.engine`."""
