# shellcheck shell=bash disable=SC2154
# For scripts/check-compatibility.
# shellcheck source=/dev/null
source "$root/scripts/setup.d/fetch_jar.bash"
fetch_jar com.github.siom79.japicmp:japicmp:0.24.2:jar:jar-with-dependencies japicmp/japicmp.jar
