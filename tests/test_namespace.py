"""`from onefold import ...`."""

import subprocess
import sys

import pytest

import onefold


@pytest.mark.parametrize("name", onefold.__all__)
def test_each_name_is_the_one_that_its_package_defines(name):
    found = getattr(onefold, name)
    assert found is getattr(sys.modules[found.__module__], name)


def test_another_name_is_an_import_error():
    with pytest.raises(ImportError):
        from onefold import Colection  # noqa: F401


def test_nothing_is_loaded_before_it_is_used():
    code = "import sys, onefold; print(*(name for name in sys.modules if name.startswith(('onefold.', 'numpy'))))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
