from types import SimpleNamespace

import pytest

from grader.checking.failing import CheckFailed
from grader.checking.predictions import predictions_in


def read(text, labels=("no", "yes")):
    content = text if isinstance(text, bytes) else text.encode()
    return predictions_in(SimpleNamespace(read_file=lambda: ("p.csv", content)), [7, 12], labels)


@pytest.mark.parametrize(
    "text",
    [
        "id,label\n7,no\n12,yes\n",
        "label,id\nyes,12\nno,7",
        ",id,label\n0,7,no\n1,12,yes\n",
        "\ufeffID;Label\r\n7,0;No\r\n\r\n12,0;YES\r\n;\r\n",
        '"id","label"\n"7.0"," no"\n"12","yes"\n12,yes\n',
        "# id,label\n7.000000000000000000e+00,no\n1.2e+01,yes\n",
        "My predictions\nid\tlabel\tchance\n7\tno\t0.2\n12\tyes\t0.9\n",
    ],
)
def test_every_way_of_saving_reads_alike(text):
    assert read(text) == {7: "no", 12: "yes"}


def test_labels_may_be_numbers_or_free():
    assert read("id,label\n7,1.0\n12,False\n", (0, 1)) == {7: 1, 12: 0}
    assert read("id;label\n7;1,5\n12;-2\n", ()) == {7: 1.5, 12: -2}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id,label\n", "p.csv has no rows yet"),
        ("id,label\n7,no\n", "no row for 1 of the 2 ids, such as 12"),
        ("id,label\n0,no\n1,yes\n", "line 2: no row to predict has the id '0'"),
        ("id,label\n7,no\n12,yes\n7,yes\n", "line 4: an earlier line gives the id 7 another label"),
        ("id,label\n7,0\n12,1\n", "line 2: the label '0' is not one of no, yes"),
        ("id,label\n7,no\n12,\n", "line 3: the label '' is not one of"),
        ("id,guess\n7,no\n12,yes\n", "add a column `label`"),
        ("7,no\n12,yes\n", "found no header row"),
        (b"\xff\xfei\0d\0", "not UTF-8"),
    ],
)
def test_a_fault_is_named(text, words):
    with pytest.raises(CheckFailed) as caught:
        read(text)
    assert words in caught.value.message
