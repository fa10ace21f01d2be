# Downloads the crates that the manifest in the folder $1 needs. Cargo runs no build script for that.
# They are vendored, so that later runs need neither the user's mirrors nor their tokens.
set -e
kept=$CARGO_HOME
export CARGO_HOME=/tmp/cargo
mkdir -p "$CARGO_HOME" "$kept"
printf '%s\n' "$JURY_CARGO_SETTINGS" >"$CARGO_HOME/config.toml"
cd "$1"
cargo vendor --respect-source-config --versioned-dirs "$kept/crates" >"$kept/config.toml"

# A manifest names a registry, which must still stand for an address.
printf '\n[net]\noffline = true\n' >>"$kept/config.toml"
env | sed -nE 's#^CARGO_REGISTRIES_(\w+)_INDEX=(.*://)([^/]*@)?(.*)#\L\1\E \2\4#p' |
  while read -r name index; do
    for spelling in $(printf '%s\n' "$name" "$(echo "$name" | tr _ -)" | sort -u); do
      printf '[registries.%s]\nindex = "%s"\n' "$spelling" "$index"
    done
  done >>"$kept/config.toml"
