import nbformat

from core.homework.child import check_files
from core.homework.starter import starter_notebook


def test_the_starter_notebook_runs_and_every_part_is_recognised(tmp_path):
    scope = {}
    for cell in nbformat.reads(starter_notebook(), 4).cells[1:]:
        exec(cell.source, scope)
    (tmp_path / "starter.ipynb").write_text(starter_notebook(), "utf-8")
    report = check_files([tmp_path])
    assert [result.details for result in report.results if result.function] == [
        ("It returns nothing yet.",)
    ] * 8
