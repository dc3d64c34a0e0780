python3 -m venv "$TOOLS/deltalake"
"$TOOLS/deltalake/bin/pip" install --quiet deltalake==1.8.0 pyarrow==27.0.0
