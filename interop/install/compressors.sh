source install/unpack-debs.bash
unpack_debs "$TOOLS/compressors" zstd lz4 bzip2 pbzip2
