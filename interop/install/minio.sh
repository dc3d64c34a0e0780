micromamba create --yes --quiet --prefix "$TOOLS/minio" --override-channels --channel conda-forge minio-server=2025.01.20
