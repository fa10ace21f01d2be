# An editable install in the user's virtualenv names folders of their checkout, which is not here.
if [ -n "$JURY_VIRTUALENV" ]; then
  PYTHONPATH="$PYTHONPATH$(sed -n "s|^${JURY_VIRTUALENV%/*}/|:/workspace/|p" \
    "$JURY_VIRTUALENV"/lib/*/site-packages/*.pth 2>/dev/null | tr -d '\n')"
fi
export JURY_PYTHONPATH="/tmp/project/site:$PYTHONPATH"
export PYTHONPATH="/tmp/hooks:$JURY_PYTHONPATH" PYTEST_PLUGINS=jury_pytest_plugin
PATH="/tmp/project/bin:$PATH:/workspace/.jury/builder/bin"
tests_python=$(command -v python3)

# A command may set either variable, so every Python that it starts has the hooks put back.
for program in python python3 pytest py.test coverage; do
  shim $program 'if [ -z "$JURY_REPORTING" ]; then
  case "$PYTHONPATH" in /tmp/hooks:*) ;;
    *) export PYTHONPATH="/tmp/hooks:${PYTHONPATH:+$PYTHONPATH:}$JURY_PYTHONPATH" ;;
  esac
  case "$PYTEST_PLUGINS" in *jury_pytest_plugin*) ;;
    *) export PYTEST_PLUGINS="jury_pytest_plugin${PYTEST_PLUGINS:+,$PYTEST_PLUGINS}" ;;
  esac
fi
exec "$real" "$@"'
done

# The environment that `uv run` and its like would make is there already.
for program in uv poetry pdm pipenv; do
  shim $program 'case "$1" in run) shift ;; sync | install) exit 0 ;; *) exit 127 ;; esac
while :; do
  case "$1" in
    --group | --only-group | --extra | --with | --python | -p | --package) shift 2 ;;
    -m | *.py) exec python "$@" ;;
    -*) shift ;;
    *) exec "$@" ;;
  esac
done' always
done

# A build costs every run time, so a project that can be imported as it lies is left so.
install_project() {
  [ -d .jury/builder ] || return 0
  [ -n "$JURY_NEEDS_BUILD" ] ||
    grep -rqE --include='*.py' --exclude-dir='.?*' --exclude-dir=docs \
      'importlib[._]metadata|importlib import metadata|pkg_resources' . || return 0
  build "The project's own build" . .jury/builder/bin/python -I /tmp/hooks/jury_install.py "$tests_python"
}
