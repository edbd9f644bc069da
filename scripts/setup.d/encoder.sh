# shellcheck shell=bash disable=SC2154
# For the tests of BERTScore: a small encoder, and RoBERTa's tokenizer.
if ! holds encoder minilm roberta; then
  need_venv hub 'huggingface_hub>=1,<2'
  {
    quietly "$tools/hub/bin/hf" download Xenova/all-MiniLM-L6-v2 onnx/model.onnx tokenizer.json \
      --local-dir "$tools/encoder" &&
      quietly "$tools/hub/bin/hf" download FacebookAI/roberta-base tokenizer.json \
        --local-dir "$tools/encoder/roberta"
  } || fail "Could not download the encoder"
  echo minilm roberta >"$tools/encoder/.installed"
fi
