# shellcheck shell=bash disable=SC2154

# fetch_jar GROUP:ARTIFACT:VERSION[:jar:CLASSIFIER] PATH: puts that jar at $tools/PATH.
fetch_jar() {
  [ ! -f "$tools/$2" ] || return 0
  need_command mvn maven
  say "Installing with Maven: $1"
  local folder
  folder=$(mktemp -d "$tools/.jar.XXXXXX")
  (cd "$folder" && quietly mvn -B dependency:copy -Dartifact="$1" -DoutputDirectory=.) ||
    fail "Could not install $1"
  mkdir -p "$(dirname "$tools/$2")"
  mv "$folder"/*.jar "$tools/$2"
  rm -rf "$folder"
}
