# Installs what package.json asks for, and the packages named as arguments.
set -e
export npm_config_audit=false npm_config_fund=false npm_config_update_notifier=false
export npm_config_fetch_retries=1 npm_config_fetch_retry_mintimeout=1000
# This step has a network, so no package's own code runs in it.
export npm_config_ignore_scripts=true

if [ -e package.json ]; then
  npm ci 2>/dev/null || npm install || npm install --legacy-peer-deps
fi
if [ $# -gt 0 ]; then
  npm install --prefix . --no-save --legacy-peer-deps -- "$@"
fi
