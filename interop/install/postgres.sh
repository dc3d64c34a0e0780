micromamba create --yes --quiet --prefix "$TOOLS/postgres" --override-channels --channel conda-forge postgresql=18.6
