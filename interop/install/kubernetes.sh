micromamba create --yes --quiet --prefix "$TOOLS/kubernetes" --override-channels --channel conda-forge kubernetes-server=1.34.3 etcd=3.4.16 bubblewrap
