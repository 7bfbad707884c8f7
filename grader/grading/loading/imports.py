"""What a submission's text says that it will need. This decides only what is made ready before it runs."""

import re
from collections.abc import Collection, Iterable

_IMPORT = re.compile(
    rb"\bfrom[ \t]+([\w.]+)[ \t]+import[ \t]*(\([\w\s,]{0,2000}\)|[\w \t,]*)|\bimport[ \t]+([\w \t,.]+)"
)
_MAKES_A_SET = re.compile(
    rb"\b(?:frozen)?set(?:\(|\.[a-z])|[(=]set\b|\bhash\(|(?:[=(,]|\bin|\breturn)\s*\{[^{}:]{1,300}\}|\.keys\(\)\s*[-|&^]"
)
_TEXT = re.compile(rb"""#.*|"[^"\n]*"|'[^'\n]*'""")
_PLOTS_A_TABLE = re.compile(rb"\.(?:plot|hist|boxplot)\b")
_PUBLIC_MODULE = re.compile(r"[A-Za-z]\w*(\.[A-Za-z]\w*)*")
_NOT_FOR_STUDENTS = {"tests", "conftest", "setup", "f2py", "distutils", "backends"}
_MOST_MODULES = 60


def imported_modules(sources: Iterable[bytes], libraries: Collection[str]) -> list[str]:
    """Those of `libraries`. They are imported outside the confinement, so private parts are left out."""
    names = set()
    for source in sources:
        for home, members, plain in _IMPORT.findall(re.sub(rb"#.*", b"", source)):
            for item in (members or plain).strip(b"()").split(b",")[:100]:
                names.add(b".".join(filter(None, [home, *item.split()[:1]])).decode())
            names.add(home.decode())
        if "pandas" in names and _PLOTS_A_TABLE.search(source):
            names.add("matplotlib.pyplot")
        if b"optim" in source and any(name.startswith("torch") for name in names):
            names.add("torch.optim")
    wanted = [
        "matplotlib.pylab" if name.partition(".")[0] in ("pylab", "mpl_toolkits") else name
        for name in names
        if name.partition(".")[0] in libraries and _PUBLIC_MODULE.fullmatch(name) and len(name) < 100
    ]
    wanted = sorted({name for name in wanted if _NOT_FOR_STUDENTS.isdisjoint(name.split("."))} - {"numpy"})
    if "torch.optim" in wanted:
        wanted.insert(0, "torch._dynamo")  # the first optimiser imports it, which takes seconds
    return wanted[:_MOST_MODULES]


def depends_on_hash_seed(sources: Iterable[bytes]) -> bool:
    return any(_MAKES_A_SET.search(_TEXT.sub(b"''", source)) for source in sources)
