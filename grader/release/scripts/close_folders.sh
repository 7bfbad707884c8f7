# Sourced, inside the image, before student code runs. Where the kernel has no Landlock, that code
# is held in by being a spare user, so nothing of ours may be readable and no shared folder writable.

# One mode covers source/, results/, the metadata and whatever is mounted below, and changes none of them.
chmod 700 /autograder

# gVisor lets any user read another's environment, and the harness's holds its access token. Linux does not.
if [[ -n $(find "/proc/$$/environ" -perm -o+r) ]]; then
  chmod o-rx /proc || true
fi

mapfile -t opened < <(find -H /tmp /var/tmp /dev/shm /dev/mqueue /run/lock -maxdepth 0 -perm -o+w 2>/dev/null)
if ((${#opened[@]})); then
  trap 'chmod o+w "${opened[@]}"' EXIT  # apt needs them open
  chmod o-w "${opened[@]}" || true  # the grader tries its confinement before it relies on it
fi
