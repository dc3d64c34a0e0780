python3 -m venv "$TOOLS/yarn-api-client"
"$TOOLS/yarn-api-client/bin/pip" install --quiet yarn-api-client==1.0.3
