"""The first import of ``app.py`` and of every page. Visitors' threads wait here while one loads the packages.

On a fresh server, threads that enter a package through different modules would each see it half loaded,
and every one of them would read the messages.
"""

import pkgutil

import bandit_core
from bandit_app import exports, features, memory, tables
from bandit_app.assets import files_in
from bandit_app.text.i18n import catalogue

memory.return_when_freed()
for _package in (bandit_core, exports, tables, features):
    list(pkgutil.walk_packages(_package.__path__, f"{_package.__name__}."))  # which imports inner packages
catalogue()
files_in("web")
