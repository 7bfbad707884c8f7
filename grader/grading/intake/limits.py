"""How much an upload may hold. Debris and virtual environments count towards none of these."""

MB = 1_000_000

FILES = 10_000
UPLOAD_BYTES = 500 * MB
FOLDER_DEPTH = 20
ZIPS = 20
ZIP_DEPTH = 4
ZIP_INDEX_BYTES = 16 * MB
READ_BYTES = 60 * MB
SOURCE_BYTES = 1 * MB
TABLE_BYTES = 20 * MB
COMPANION_FILES = 200
COMPANION_BYTES = 20 * MB


class Refusal(Exception):
    """Why an upload, or one file in it, is not read. The message is for the student."""


def too_many_files() -> Refusal:
    return Refusal(f"it holds more than {FILES:,} files and folders; leave out data sets and libraries")


def leads_outside(kind: str, path: object) -> Refusal:
    return Refusal(f"the {kind} {path} leads outside the submission; hand in plain files only")


def too_deep() -> Refusal:
    return Refusal(f"its folders are nested more than {FOLDER_DEPTH} deep")
