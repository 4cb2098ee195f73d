#!/usr/bin/env bash
# usage: tests/scripts/python_package.sh [/PATH/OF/SCRIPT ARGUMENT...]
# In an environment from conda-forge, installs the Python package from a wheel, a source archive and a git URL.
# Then it runs the package's tests there, and the script if one is given.
set -euo pipefail
# shellcheck source=tests/scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

if ! command -v micromamba >/dev/null; then
  echo "SKIPPED: installing the Python package, which needs micromamba"
  exit
fi
micromamba create --quiet --yes --prefix "$scratch/environment" --override-channels -c conda-forge \
  python=3.12 pip python-build scikit-build-core pybind11 numpy scipy pytest ccache tbb-devel fmt zlib zstd xxhash libacl
export CONDA_PREFIX=$scratch/environment PATH=$scratch/environment/bin:$PATH PIP_NO_INDEX=1 PIP_ROOT_USER_ACTION=ignore
export CMAKE_PREFIX_PATH=$CONDA_PREFIX
# The three builds share one compilation, which need not be optimised. ccache sees through the places that pip unpacks
# to, as each lies under its base folder and has the build inside it.
export TMPDIR=$scratch/sources CCACHE_BASEDIR=$scratch/sources CCACHE_DIR=$scratch/ccache SKBUILD_BUILD_DIR=build/wheel
export CMAKE_CXX_COMPILER_LAUNCHER=ccache CMAKE_ARGS=-DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG

quietly() { "$@" >log 2>&1 || fail "$*: $(<log)"; }

# usage: try_install NAME SOURCE
try_install() {
  quietly pip uninstall --yes loyd
  quietly pip install --no-build-isolation --no-cache-dir "$2"
  expect "$1" "2 True" "$(python -c 'import importlib.resources, loyd
print(loyd.count_inversions([3, 1, 2]), (importlib.resources.files(loyd) / "py.typed").is_file())')"
  echo "$1 works"
}

# A repository of the working tree, so that changes are tested before they are committed.
repository=$TMPDIR/repository
git init --quiet --initial-branch=main "$repository"
cp -R "$root"/{.gitignore,CMakeLists.txt,LICENSE,cmake,docs,include,pyproject.toml,src} "$repository"
git -C "$repository" add .
git -C "$repository" -c user.name=test -c user.email=test@example.com commit --quiet --no-gpg-sign --message=Snapshot
quietly python -m build --no-isolation --sdist --wheel --outdir built "$repository"

try_install "The git URL" "git+file://$repository"
try_install "The source archive" built/*.tar.gz
rm -rf "$repository"
try_install "The wheel" built/*.whl
python -B -m pytest --quiet -o cache_dir="$scratch/pytest" "$root/tests/python"
(($# == 0)) || python "$@"
