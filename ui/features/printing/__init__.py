"""The mat and its miniatures on paper."""
