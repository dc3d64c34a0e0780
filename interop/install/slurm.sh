# Unpacked rather than installed, so that no service starts and the machine's own Slurm, if it has one, is left alone.
debs="$TOOLS/slurm/debs"
mkdir -p "$debs/partial" "$debs/lists/partial"
apt=(apt-get -qq -o Dir::Cache="$debs" -o Dir::Cache::archives="$debs" -o Dir::State::lists="$debs/lists" -o Debug::NoLocking=1)
"${apt[@]}" update
"${apt[@]}" install --download-only --reinstall --no-install-recommends \
  slurmctld slurmd slurm-client slurm-wlm-basic-plugins munge libmunge2
for deb in "$debs"/*.deb; do dpkg --extract "$deb" "$TOOLS/slurm"; done
rm -r "$debs"
