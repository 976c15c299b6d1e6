root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# make_repository FOLDER: a git repository of ferry's files as they are now, committed or not.
make_repository() {
  mkdir "$1"
  cp -r "$root"/{CMakeLists.txt,README.md,bench,cmake,doc,examples,include,test} "$1"
  unset "${!GIT_@}"
  export GIT_CONFIG_GLOBAL=/dev/null
  git -C "$1" init -q -b main
  git -C "$1" add .
  git -C "$1" -c user.name=ferry -c user.email= commit -qm "The working tree"
}
