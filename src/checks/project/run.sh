# Runs the project's test command with the hooks that report each test.

# Out of the workspace, where the project's linter would find them.
mv .jury/hooks /tmp/hooks
export PYTHONPATH="/tmp/hooks:$PYTHONPATH" PYTEST_PLUGINS=jury_pytest_plugin
export NODE_OPTIONS="--require=/tmp/hooks/preload.cjs \
--test-reporter=spec --test-reporter-destination=stdout \
--test-reporter=/tmp/hooks/node-reporter.cjs --test-reporter-destination=stderr $NODE_OPTIONS"

# The project's own packages are read-only, and test runners write beside them.
if [ -d /node_modules ]; then
  mkdir -p node_modules && ln -s /node_modules/* /node_modules/.bin node_modules/
fi
if [ -n "$JURY_NODE" ]; then
  mkdir /tmp/own && ln -s "$JURY_NODE" /tmp/own/node && PATH="/tmp/own:$PATH"
fi

# The pause lets the file clock tick, so that a report written at once is newer than the mark.
touch /tmp/started
sleep 0.02
"$(command -v bash || echo sh)" -c "$1"
status=$?

if [ -d /tmp/v8-coverage ]; then
  NODE_OPTIONS= NODE_V8_COVERAGE= node /tmp/hooks/script-coverage.cjs
fi
if [ ! -e .jury/report.jsonl ]; then
  find . -name node_modules -prune -o -name .jury -prune -o \
    -type f -name '*.xml' -newer /tmp/started -exec grep -q '<testsuite' {} \; \
    -exec cat {} + >.jury/junit.xml
fi
exit $status
