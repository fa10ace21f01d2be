# Builds the code and its tests twice: plainly, which gives each result, and with sanitizers.
# It is given the compiler, the unit's file, the main file, and a newer standard to try.
compiler=$1 unit=$2 main=$3 newer=$4
build=.jury-runner/build
cd ../..
command -v "$compiler" >/dev/null || exit 127

# Without builtins, a function that has a library's name is the code's own.
flags="-g -fno-builtin -pthread -iquote . -idirafter include -idirafter src"
# An error in a macro is then placed at its use, which may be in a test.
"$compiler" --version | grep -q clang || flags="$flags -ftrack-macro-expansion=0"
# A fixed address keeps older sanitizers clear of where newer kernels load a program.
sanitizers="-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -no-pie
  -fno-sanitize=nonnull-attribute,vla-bound,shift-base"

compile() { "$compiler" $flags $standard "$@" -c "$build/$unit" -o $build/unit.o; }

# The other source files are compiled only when the code needs them.
link() {
  output=$1
  shift
  # The unit comes last, since its tests start once its own variables are initialized.
  set -- $flags "$@" -o "$build/$output" $build/runtime.o
  "$compiler" "$@" $build/unit.o -lm 2>$build/link.log && return
  rm -f $build/other*
  find . "./$(dirname "$main")" -name '.?*' -prune -o -ipath '*test*' -prune -o \
    -type f \( -name '*.c' -o -name '*.cc' -o -name '*.cpp' -o -name '*.cxx' \) -print |
    sed 's|/\./|/|' | sort -u | grep -vxF "./$main" | head -40 | {
    count=0
    while read -r file; do
      count=$((count + 1))
      gcc $flags $standard $extra -Dmain=jury_other_main -c "$file" -o $build/other$count.o
    done
  } 2>>$build/link.log
  ar rcs $build/others.a $build/other*.o 2>/dev/null &&
    "$compiler" "$@" $build/unit.o $build/others.a -lm 2>/dev/null && return
  cat $build/link.log >&2
  return 1
}

[ -e $build/runtime.o ] || "$compiler" -x c -c $build/jury_runtime.c -o $build/runtime.o || exit 1
if ! compile 2>$build/usual.log; then
  standard=$newer
  if [ -z "$newer" ] || ! compile 2>$build/newer.log; then
    errors() { grep -c ' error: ' "$build/$1.log"; }
    [ -n "$newer" ] && [ "$(errors newer)" -lt "$(errors usual)" ] && log=newer || log=usual
    cat $build/$log.log >&2
    exit 1
  fi
fi
link program || exit 1
extra=$sanitizers
{ compile $sanitizers && link checked $sanitizers; } 2>/dev/null
exit 0
