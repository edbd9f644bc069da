# shellcheck shell=bash disable=SC2154
# Only on request.
# ONNX Runtime, which ./execbench then has on its class path.
# shellcheck source=/dev/null
source "$root/scripts/setup.d/fetch_jar.bash"
fetch_jar com.microsoft.onnxruntime:onnxruntime:1.22.0 jars/onnxruntime.jar
