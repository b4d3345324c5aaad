import subprocess
import sys


def test_the_core_imports_numpy_and_the_standard_library_only():
    script = """
import pkgutil, sys
before = set(sys.modules)
import bandit_core
for module in pkgutil.walk_packages(bandit_core.__path__, "bandit_core."):
    __import__(module.name)
loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
print(*sorted(name for name in loaded - sys.stdlib_module_names if "cython" not in name))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == [
        "bandit_core",
        "numpy",
    ]
