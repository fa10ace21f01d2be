# Runs the test command, which is $1, with the hooks that report each test.
mv .jury/hooks /tmp/hooks
mkdir /tmp/shims

# Puts the shell lines $2 in the place of the program $1, whose path they have in $real.
# With a third argument, it does so even where there is no such program.
shim() {
  real=$(command -v "$1") || [ -n "$3" ] || return 0
  printf '#!/bin/sh\nreal="%s"\n%s\n' "$real" "$2" >"/tmp/shims/$1"
}

# A sentence for the verdict. It must quote nothing that the project printed.
note() {
  printf '%s\n' "$1" >>/workspace/.jury/notes.txt
}

# Runs the step named $1 in the folder $2. What a build runs of the code is not reached by a test.
build() (
  name=$1 && cd "$2" && shift 2
  unset NODE_V8_COVERAGE JURY_WATCHED_FILES
  JURY_REPORTING=1 "$@" >/tmp/build.log 2>&1 && exit
  tail -n 30 /tmp/build.log >&2
  note "$name failed before the tests ran."
)

. ./.jury/before.sh
chmod -R +x /tmp/shims
PATH="/tmp/shims:$PATH"
. ./.jury/prepare.sh

# The pause lets the file clock tick, so that a report written at once is newer than the mark.
touch /tmp/started
sleep 0.02
"$(command -v bash || echo sh)" -c "$1"
status=$?

. ./.jury/after.sh
if [ ! -e .jury/report.jsonl ]; then
  find . -name node_modules -prune -o -name .jury -prune -o \
    -type f -name '*.xml' -newer /tmp/started -exec grep -q '<testsuite' {} \; \
    -exec cat {} + >.jury/junit.xml
fi
exit $status
