#!/usr/bin/env bash
# Runs once, as root, when the image is built. Any failure here fails the build.
set -euo pipefail
umask 022  # student code runs as a spare user, who must be able to import NumPy
cd /autograder/source

packages=(python3-venv libseccomp2)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
fi

# A private environment: Gradescope's own harness runs on the system's Python.
python3 -m venv /opt/grader
export PIP_NO_CACHE_DIR=1 PIP_ONLY_BINARY=:all: PIP_CONSTRAINT=/autograder/source/constraints.txt
/opt/grader/bin/pip install ./@WHEEL@ tzdata
/opt/grader/bin/grader install @ID@ --course course
install -m 755 grader.sh /usr/local/bin/grader

source close_folders.sh
/opt/grader/bin/python -I -m grader.release.gradescope prove /autograder @ID@
