# A command may set NODE_OPTIONS, so every `node` that it starts has the hooks put back.
hook_options="--require=/tmp/hooks/preload.cjs \
--test-reporter=spec --test-reporter-destination=stdout \
--test-reporter=/tmp/hooks/node-reporter.cjs --test-reporter-destination=stderr"
export NODE_OPTIONS="$hook_options $NODE_OPTIONS"
shim node 'case "$JURY_REPORTING $NODE_OPTIONS" in 1* | *"/tmp/hooks/preload.cjs"*) ;;
  *) export NODE_OPTIONS="'"$hook_options"' $NODE_OPTIONS" ;;
esac
# Node 20 does not take this option from the variable.
[ -z "$JURY_CHOSEN_PATTERN" ] || case " $* " in
  *" --test "*) set -- --test-name-pattern="$JURY_CHOSEN_PATTERN" "$@" ;;
esac
exec "${JURY_NODE:-$real}" "$@"'

# npm came with our Node, and may not run on the project's.
for program in npm npx; do
  [ ! -e /opt/jury/bin/$program ] || shim $program "exec /opt/jury/bin/node /opt/jury/bin/$program \"\$@\""
done
echo 'ignore-engines true' >/tmp/.yarnrc
[ ! -e .jury/manager/yarn.lock ] || cp .jury/manager/yarn.lock .

# Takes the first of these major versions that is installed.
choose_node() {
  for major; do
    [ -n "$JURY_NODE" ] || [ ! -e "/opt/jury/bin/node$major" ] || export JURY_NODE="/opt/jury/bin/node$major"
  done
  [ -n "$JURY_NODE" ] ||
    note "The project asks for Node $1, which is not installed, so its tests ran on $(/opt/jury/bin/node -v)."
}

link_packages() {
  NODE_OPTIONS= NODE_V8_COVERAGE= /opt/jury/bin/node /tmp/hooks/link-packages.cjs "$@"
}
