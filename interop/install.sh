#!/usr/bin/env bash
# Installs what `pnpm test:interop` needs, into interop/.work where it can. Name parts of install/ to get only those.
set -euo pipefail
cd "$(dirname "$0")"
export TOOLS="$PWD/.work"
mkdir -p "$TOOLS"

for part in ${@:-$(basename -s .sh install/*.sh)}; do
  script="install/$part.sh"
  cmp -s "$script" "$TOOLS/$part.installed" && continue
  echo "Installing $part"
  rm -rf "${TOOLS:?}/$part"
  bash -euo pipefail "$script"
  cp "$script" "$TOOLS/$part.installed"
done
