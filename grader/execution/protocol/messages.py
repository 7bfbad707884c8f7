"""Every message between the judge and a worker. Each is validated where it arrives, by `frames.py`.

A field of type `Values` holds plain data in the format of `codec.py`.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Values = bytes
Name = Annotated[str, Meta(max_length=300)]
Text = Annotated[str, Meta(max_length=8000)]
Place = tuple[Name, int]
"""A file of the submission, and a line in it."""


class Message(Struct, frozen=True, tag=True, array_like=True):
    pass


class Frame(Struct, frozen=True, array_like=True):
    """One of the student's own lines on the stack."""

    file: Name
    line: int
    values: Annotated[list[Name], Meta(max_length=8)] = []
    """Such as "i = 3", for the variables that the line names."""


Frames = Annotated[list[Frame], Meta(max_length=8)]
"""Outermost first."""


MAX_FIGURE_SIDE, MOST_FIGURES = 1100, 4
_Side = Annotated[int, Meta(ge=1, le=MAX_FIGURE_SIDE)]


class Pixels(Struct, frozen=True, array_like=True):
    width: _Side
    height: _Side
    rgb: bytes


class Bans(Struct, frozen=True, array_like=True):
    functions: tuple[str, ...] = ()
    complex_numbers: bool = False
    loops: bool = False


# What stands in `Values` for something that stays where it is.


class FunctionSource(Message, frozen=True):
    source: str


class StudentObject(Message, frozen=True):
    """The `index`th object that the worker kept from the call in `slot`, or an attribute of it."""

    slot: int | None
    """None for the student's module."""
    index: int = 0
    path: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    kind: Name = ""
    is_callable: bool = False


class JudgeObject(Message, frozen=True):
    """Something of the staff's, whose code and insides stay with the judge."""

    key: int
    kind: Name = ""
    methods: Annotated[tuple[Name, ...], Meta(max_length=500)] = ()


class SharedArray(Message, frozen=True):
    """A large array in the shared folder. That cannot be listed, so a worker finds only those it is told of."""

    name: Name


Reference = FunctionSource | StudentObject | JudgeObject | SharedArray


class CorrectHelper(Struct, frozen=True, array_like=True):
    """The solution's function or class, to take the place of the student's."""

    file: str
    name: str
    original: JudgeObject
    parameters: dict[str, list[str]]
    """Of each method, or under "" of the function."""
    repeatable: bool
    """Equal arguments give equal answers, so the worker need not ask twice."""
    own_ends: bool
    """The student's own version can be run without hanging."""
    is_torch_module: bool = False


# From the judge.


class TryToEscape(Message, frozen=True):
    secrets: list[str]
    outside: list[str]
    judge_pid: int


class Load(Message, frozen=True):
    """Run a module's top-level code, or make ready to run a program."""

    file: str
    program: bool
    shared_folder: str
    libraries: list[str]
    cells: dict[str, list[int]]
    """For a file that was a notebook, the first line of each cell."""
    bans: Bans
    enforce_bans: bool
    """Otherwise top-level code may break them, and `Loaded` says which it broke."""
    skip: list[tuple[str, int, str]]
    """Statements that an earlier try had to stop, with the reason."""
    only_definitions_after: Place | None
    helpers: list[CorrectHelper]
    support: list[str] = []
    """The staff's modules, which a check can name as if they were in the student's."""
    keep_figures: bool = False


class Fork(Message, frozen=True):
    """Make a copy of this worker. The copy's end of a new channel comes with the message."""


class Reap(Message, frozen=True):
    """The copy has been killed."""


class BeginQuestion(Message, frozen=True):
    bans: Bans
    trace: bool = False
    """Precede each reply with `Traced`."""


class Call(Message, frozen=True):
    slot: int
    target: StudentObject
    arguments: Values | None
    """`[args, kwargs]`. None reads the target instead of calling it."""
    keep: bool = False
    """The result stays in the worker, even if it is plain data."""
    probe: str = ""
    """The function of `probes.py` that makes the call."""


class RunProgram(Message, frozen=True):
    arguments: list[str]
    files: dict[str, str]
    outputs: list[str]


class Collect(Message, frozen=True):
    """Send these files of the working folder."""

    names: list[str]


class DrawFigures(Message, frozen=True):
    """Those that top-level code began in this range of lines, if it began any there."""

    start: int
    stop: int


class Answer(Message, frozen=True):
    """To `Use`."""

    value: Values
    changed: dict[int, Values] = {}
    """The arguments that were changed in place, by position."""


class UseFailed(Message, frozen=True):
    """To `Use`: the worker raises this built-in exception."""

    exception: str
    reason: str


Request = (
    TryToEscape
    | Load
    | Fork
    | Reap
    | BeginQuestion
    | Call
    | RunProgram
    | Collect
    | DrawFigures
    | Answer
    | UseFailed
)


# From the worker. Each request but `BeginQuestion` ends in one reply, or in `Stopped`.


class Ready(Message, frozen=True):
    pid: int


class Escapes(Message, frozen=True):
    deeds: Annotated[list[Text], Meta(max_length=1000)]


class Loaded(Message, frozen=True):
    broken_bans: Annotated[list[Name], Meta(max_length=1000)]
    overwritten: Annotated[dict[Name, Place], Meta(max_length=100)]
    """Each function or class that a later statement replaced, with that statement."""
    forkable: bool
    """False if threads are running, which a copy would lack."""


class Reaped(Message, frozen=True):
    exit_code: Annotated[int, Meta(ge=-64, le=255)]
    cpu_seconds: Annotated[float, Meta(ge=0, le=1e6)]


class Returned(Message, frozen=True):
    value: Values
    changed: Annotated[list[int], Meta(max_length=100)] = []
    """The positions of the arguments that were changed in place."""


class ProgramEnded(Message, frozen=True):
    files: Annotated[dict[Name, bytes], Meta(max_length=100)]
    clean: bool
    """It left nothing behind in this process that another run could meet."""


class Collected(Message, frozen=True):
    files: Annotated[dict[Name, bytes], Meta(max_length=100)]


class Figures(Message, frozen=True):
    figures: Annotated[list[Pixels], Meta(max_length=MOST_FIGURES)]


class Stopped(Message, frozen=True):
    verdict: Literal["wrong", "unimplemented", "missing", "raised", "memory", "forbidden"]
    reason: Text
    frames: Frames = []
    doubt_machine: bool = False
    """A full or failing disk gives such an error."""


class Use(Message, frozen=True):
    """Student code calls a JudgeObject or its method, or reads its attribute."""

    key: int
    name: Name | None
    arguments: Values | None


class Printed(Message, frozen=True):
    text: Text


class Note(Message, frozen=True):
    place: Place
    text: Text
    doubt_machine: bool = False


class StatementBegan(Message, frozen=True):
    place: Place


class StatementEnded(Message, frozen=True):
    pass


class Traced(Message, frozen=True):
    called: Annotated[list[Name], Meta(max_length=200)]
    """The student's functions and classes that ran."""
    returned: Frame | None


class StillAt(Message, frozen=True):
    """Sent when the judge asks, by a signal, where a call has got to."""

    frames: Frames


Reply = (
    Ready
    | Escapes
    | Loaded
    | Reaped
    | Returned
    | ProgramEnded
    | Collected
    | Figures
    | Stopped
    | Use
    | Printed
    | Note
    | StatementBegan
    | StatementEnded
    | Traced
    | StillAt
)


# Between the judge and a fork server, which never runs student code.


class StartWorker(Message, frozen=True):
    folder: str
    memory_mb: int
    forkable: bool


class StartServer(Message, frozen=True):
    """A copy of this server that has imported `modules`."""

    modules: list[str]


class End(Message, frozen=True):
    pid: int


class Describe(Message, frozen=True):
    modules: list[str] = []


class Description(Message, frozen=True):
    layers: list[str]
    not_imported: list[str]


ServerRequest = StartWorker | StartServer | End | Describe
