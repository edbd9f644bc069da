# shellcheck shell=bash disable=SC2154
# For codescope-testing: coverage.py and JaCoCo. gcov comes with gcc.
# shellcheck source=/dev/null
source "$root/scripts/setup.d/fetch_jar.bash"
need_venv coverage-python coverage==7.6.12
fetch_jar org.jacoco:org.jacoco.agent:0.8.13:jar:runtime coverage/jacocoagent.jar
fetch_jar org.jacoco:org.jacoco.cli:0.8.13:jar:nodeps coverage/jacococli.jar
# The sandbox sees this one folder, with whichever Python it runs.
[ -d "$tools/coverage/coverage" ] ||
  cp -R "$tools"/coverage-python/lib/python*/site-packages/coverage "$tools/coverage/"
