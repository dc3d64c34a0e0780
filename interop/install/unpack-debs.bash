# Usage: unpack_debs FOLDER PACKAGE...
# Unpacks Debian's packages rather than installing them, so that no service starts and the machine's own are left alone.
unpack_debs() {
  local debs="$1/debs"
  mkdir -p "$debs/partial" "$debs/lists/partial"
  local apt=(apt-get -qq -o Dir::Cache="$debs" -o Dir::Cache::archives="$debs" -o Dir::State::lists="$debs/lists" -o Debug::NoLocking=1)
  "${apt[@]}" update
  "${apt[@]}" install --download-only --reinstall --no-install-recommends "${@:2}"
  for deb in "$debs"/*.deb; do dpkg --extract "$deb" "$1"; done
  rm -r "$debs"
}
