mkdir "$TOOLS/transformers"
cd "$TOOLS/transformers"
echo '{ "type": "module" }' >package.json
# The scripts would only fetch the libraries for CUDA.
npm install --silent --ignore-scripts --no-audit --no-fund @huggingface/transformers@4.3.2
# The library keeps the model in its own folder, where the test then finds it.
node --input-type=module --eval '
  import { pipeline } from "@huggingface/transformers";
  await (await pipeline("feature-extraction", "Xenova/all-MiniLM-L6-v2", { dtype: "fp32" })).dispose();'
