from grader import Callback, check, expect, fail


@check("double", cases="numbers")
def doubles(student, case):
    """Numbers are doubled.

    Multiply by two.
    """
    expect(student.double(case.x)).equals(2 * case.x)


@check("quadruple", cases="numbers")
def quadruples(student, case):
    """Numbers are quadrupled."""
    expect(student.quadruple(case.x)).equals(4 * case.x)


@check("centre", cases="vectors")
def centres(student, case):
    """The mean is taken away."""
    expect(student.centre(case.values)).equals(case.values - case.values.mean())


@check("tally", cases="numbers")
def tallies(student, case):
    """A tally adds up."""
    tally = student.Tally()
    tally.add(case.x)
    tally.add(1)
    expect(tally.total(), "the total").equals(case.x + 1)


@check("freeze", cases="numbers")
def freezes(student, case):
    """The value is kept, and f is called once."""
    f = Callback("lambda x: x + 1")
    frozen = expect(student.freeze(f, case.x)).function()
    expect(frozen(), "the frozen value").equals(case.x + 1)
    if f.calls > 1:
        fail(f"f was called {f.calls} times.")


@check("count_program", cases="texts")
def counts_lines(student, case):
    """The lines are counted."""
    run = student.run_program(["in.txt", "out.txt"], files={"in.txt": case.text}, outputs=["out.txt"])
    expect(run.lines("out.txt"), "the output").equals([str(case.text.count("\n"))])
