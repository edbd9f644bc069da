# shellcheck shell=bash
# Only on request.
# llama.cpp, and SmolLM2-135M-Instruct in its format, for scripts/serve-model.
need_conda llama-cpp 'llama.cpp=*=cpu*'

model=HuggingFaceTB/SmolLM2-135M-Instruct
revision=12fd25f77366fa6b3b4b768ec3050bf629380bac
if ! holds smollm2 "$model" "$revision"; then
  need_venv gguf gguf==0.19.0 safetensors huggingface_hub
  say "Downloading $model (270 MB) and converting it, into ${tools:?}/smollm2"
  weights=$tools/smollm2/weights
  quietly "$tools/gguf/bin/hf" download "$model" --revision "$revision" --local-dir "$weights" \
    config.json tokenizer.json tokenizer_config.json model.safetensors ||
    fail "Could not download $model"
  quietly "$tools/gguf/bin/python" "${root:?}/scripts/setup.d/smollm2_to_gguf.py" \
    "$weights" "$tools/smollm2/model.gguf" || fail "Could not convert $model"
  rm -rf "$weights"
  echo "$model $revision" >"$tools/smollm2/.installed"
fi
