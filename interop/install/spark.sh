python3 -m venv "$TOOLS/spark"
"$TOOLS/spark/bin/pip" install --quiet pyspark==4.1.2
