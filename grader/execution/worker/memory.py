"""Limits on memory count from what a process holds already. Linux only."""

import mmap


def address_space_after(megabytes: int) -> int:
    """The bytes of address space that this process would hold after taking so much more."""
    with open("/proc/self/statm", "rb", buffering=0) as status:
        return int(status.read(64).split()[0]) * mmap.PAGESIZE + (megabytes << 20)
