#!/usr/bin/env bash
# The image's `grader` command: the usual one, on the bundle's course. Mount your files below /autograder.
source /autograder/source/close_folders.sh
/opt/grader/bin/grader "$@" --course /autograder/source/course
