"""The Python runner: `serve LINE` loads the code and takes tests, `program` runs it.

This file is compiled at each start, and the modules that it imports only once, so it stays small.
"""

import importlib.util
import os
import site
import sys

import jury_loading as loading
from jury_serving import serve
from jury_stage import begin_test, end_test, open_world
from jury_tests import run_whole


class LateSite:
    """Python starts with -S. Installed packages, whose hooks can be slow, join when an import fails."""

    def find_spec(self, name, path=None, target=None):
        if path is not None:
            return None
        sys.meta_path.remove(self)
        site.main()
        return importlib.util.find_spec(name)


sys.meta_path.append(LateSite())
site.setquit()
os.set_inheritable(3, False)
open_world(loading.CODE.get("locale"))
if sys.argv[1] == "serve":
    serve(int(sys.argv[2]))
else:
    begin_test({}, is_fresh=True)
    run_whole(loading.run_program)
    end_test()
