# shellcheck shell=bash
# The Python in which notebooks run, with the libraries of notebook.txt.

# cache_fonts NAME: lists the fonts once, which matplotlib would otherwise do in every new kernel.
cache_fonts() {
  [ -d "${tools:?}/$1/lib/matplotlib-cache" ] ||
    quietly env MPLCONFIGDIR="$tools/$1/lib/matplotlib-cache" "$tools/$1/bin/python" \
      -c 'import matplotlib.font_manager' || fail "matplotlib does not start in $tools/$1"
}

mapfile -t notebook_pins < <(grep -v '^#' "${root:?}/scripts/setup.d/notebook.txt")
try_packages libgomp1 || say "LightGBM needs OpenMP's library, libgomp."
need_venv notebook --only-binary :all: "${notebook_pins[@]}"
cache_fonts notebook
