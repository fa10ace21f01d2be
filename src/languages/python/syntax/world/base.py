import contextlib
import sys


class World(contextlib.ExitStack):
    """What a test may set. Each part adds its own methods, and closing undoes them all."""

    def __init__(self):
        super().__init__()
        # Counts the repeats of a test.
        self.run = 0
        self.report = lambda **_: None
        self.patches = {}
        sys.meta_path.insert(0, self)
        self.callback(sys.meta_path.remove, self)

    def replace(self, owner, name, value):
        self.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)

    def when_imported(self, name):
        """Puts a patch off until its module is wanted, since most tests need none of them."""

        def register(patch):
            if name in sys.modules:
                patch(sys.modules[name])
            else:
                self.patches[name] = patch

        return register

    def find_spec(self, name, path=None, target=None):
        if name not in self.patches:
            return None
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name, path)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_patch(module):
                execute(module)
                if module.__name__ == name:
                    self.patches[name](module)

            spec.loader.exec_module = execute_and_patch
        return spec
