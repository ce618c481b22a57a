#!/usr/bin/env bash
# Runs the Windows Python of a conda environment under Wine: wine.sh FOLDER ARGUMENT...
set -euo pipefail
python=$(realpath "$1")
shift

# A prefix has a link to the root folder. Inside the project, every build would search through it.
WINEPREFIX=$(mktemp -d)
trap 'rm -rf "$WINEPREFIX"' EXIT
export WINEPREFIX WINEDEBUG=-all
wine winecfg -v win10

# NumPy needs Microsoft's own C runtime, which comes with this Python.
export WINEDLLOVERRIDES=ucrtbase=n,b WINEPATH="$python/Library/bin"
export PYTHONPATH="$python/lib/python3.11/site-packages"
# Under Wine, Python can write to a pipe but not to a file.
wine "$python/python.exe" "$@" < /dev/null 2>&1 | cat
