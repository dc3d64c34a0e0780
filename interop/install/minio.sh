micromamba create --yes --quiet --prefix "$TOOLS/minio" --override-channels --channel conda-forge minio-server=2025.01.20
# A release that refuses a deletion without Content-MD5.
micromamba create --yes --quiet --prefix "$TOOLS/minio/2024" --override-channels --channel conda-forge minio-server=2024.12.18
