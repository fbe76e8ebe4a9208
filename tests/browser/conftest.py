import pytest


@pytest.fixture
def visit(visit_in_chromium):
    return visit_in_chromium
