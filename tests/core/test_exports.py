import subprocess
import sys

from tests.support.server import ROOT


def test_core_is_lazy_and_never_imports_streamlit():
    code = (
        "import sys, pkgutil, importlib, core.__main__\n"
        "assert 'numpy' not in sys.modules\n"
        "for m in pkgutil.walk_packages(core.__path__, 'core.'): importlib.import_module(m.name)\n"
        "print([getattr(core, name).__name__ for name in core.__all__] == core.__all__)\n"
        "print('streamlit' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).split() == [
        b"True",
        b"False",
    ]
