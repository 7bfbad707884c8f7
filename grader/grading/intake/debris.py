"""What systems, editors and tools leave in a folder: never a student's work."""

ENVIRONMENT_MARKERS = frozenset({"pyvenv.cfg", "conda-meta"})
_TOOL_FOLDERS = frozenset({"__macosx", "__pycache__", "node_modules", "site-packages", "venv"})
_LEFTOVER_ENDINGS = ("~", ".pyc", ".pyo", ".swp", ".bak", ".orig", "thumbs.db", "desktop.ini")
_ENVIRONMENT_PARTS = ENVIRONMENT_MARKERS | {
    *("bin", "sbin", "scripts", "lib", "lib64", "libs", "libexec", "library", "dlls"),
    *("include", "share", "etc", "man", "ssl", "pkgs", "tools", "compiler_compat"),
}


def is_debris(name: str, in_environment: bool = False) -> bool:
    """Only an environment's own parts are dropped: `python -m venv .` puts them beside the work."""
    name = name.lower()
    return (
        name.startswith((".", "~$"))
        or (name.startswith("#") and name.endswith("#"))
        or name.endswith(_LEFTOVER_ENDINGS)
        or name in _TOOL_FOLDERS
        or (in_environment and name in _ENVIRONMENT_PARTS)
    )
