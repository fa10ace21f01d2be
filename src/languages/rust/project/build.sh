# Compiles the dependencies of the empty crates in the folder $1, with the options that follow it.
# What does not compile here is tried again by the tests, which then say why.
mkdir .cargo && mv .jury/project-config.toml .cargo/config.toml
(
  cd "$1" && shift
  timeout 500 cargo test --no-run "$@"

  # Cargo goes by file times, and would take an empty crate's build for that of the real one.
  own='import json, sys
for crate in json.load(sys.stdin)["packages"]:
    if not crate["source"]: print("-p", crate["name"])'
  profile=$(echo " $*" | grep -oE -e ' --release| --profile[= ]\S+')
  crates=$(cargo metadata --format-version 1 --all-features | python3 -Ic "$own") &&
    cargo clean $profile $crates || cargo clean
) || exit 1

rm -r .cargo
find . -path ./.jury -prune -o -name target -prune -o \
  -type f \( -name Cargo.toml -o -name lib.rs -o -name build.rs \) -exec rm {} +
find . -mindepth 1 -depth -type d -empty -not -path './.jury/*' -not -path '*/target/*' -delete
