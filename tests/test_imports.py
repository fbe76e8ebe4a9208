"""What import-linter cannot say."""

from graphlib import TopologicalSorter

import grimp


def test_no_files_import_one_another_in_a_ring():
    # It counts imports inside functions and under TYPE_CHECKING too.
    graph = grimp.build_graph("engine", "ui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 200
