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
