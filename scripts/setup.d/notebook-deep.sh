# shellcheck shell=bash
# Only on request.
# The notebook environment again, with PyTorch and TensorFlow for the CPU. PyTorch comes from
# conda-forge, because pip's build brings gigabytes of GPU libraries.
# shellcheck source=/dev/null
source "${root:?}/scripts/setup.d/notebook.sh"
need_conda notebook-deep python=3.13 pip pytorch-cpu=2.14.1
deep_pins=("${notebook_pins[@]:?}" tensorflow-cpu==2.22.0)
if [ "$(cat "${tools:?}/notebook-deep/.pinned" 2>/dev/null)" != "${deep_pins[*]}" ]; then
  say "Installing TensorFlow and the notebook libraries with pip, into $tools/notebook-deep"
  quietly "$tools/notebook-deep/bin/python" -m pip install --only-binary :all: "${deep_pins[@]}" ||
    fail "Could not install TensorFlow"
  echo "${deep_pins[*]}" >"$tools/notebook-deep/.pinned"
fi
cache_fonts notebook-deep
