"""`grader review`, through HTTP."""

import html
import http.client
import json
import re
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psutil
import pytest

from grader.classroom.review.findings import short_id
from grader.classroom.review.folder import ReviewedFolder
from grader.classroom.review.server import review_app


def ask(url, body=None, **headers):
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc, timeout=60)
    connection.request("GET" if body is None else "POST", address.path, body and json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def edit(label, question, was=None, **new):
    return {
        "student": short_id(label),
        "question": question,
        "new": new,
        "was": was or {"points": "", "comment": ""},
    }


@pytest.fixture
def client(results):
    folder = ReviewedFolder(results)
    yield review_app(folder, "token", "Tess").test_client()
    folder.update()


@pytest.fixture
def save(client):
    return lambda *edits: client.post("/token/save", json=edits)


def test_changes_from_many_tabs_are_signed_and_survive_a_kill(serve, results, table):
    server = serve("--by", "Tess")
    edits = [
        edit(label, name, comment=f"{label} {name}") for label in ("12", "45") for name in ("double", "total")
    ]
    edits.append(edit("12", "double", points="1.5"))
    with ThreadPoolExecutor(5) as pool:
        assert {status for status, _ in pool.map(lambda one: ask(f"{server.url}save", [one]), edits)} == {200}
    server.process.kill()

    rows = {(row["student"], row["question"]): row for row in table("adjustments.csv")}
    assert [row["comment"] for row in rows.values()] == [" ".join(key) for key in rows] and len(rows) == 4
    assert all(row["by"] == "Tess" and row["when"] for row in rows.values())
    assert table("scores.csv")[0]["double"] == rows["12", "double"]["points"] == "1.5"

    again = serve()
    assert "12 double" in ask(f"{again.url}student/{short_id('12')}")[1]
    again.process.send_signal(signal.SIGINT)
    assert again.process.wait() == 0
    assert "12 double" in (results / "report.html").read_text("utf-8")


def test_only_this_machine_with_the_token_from_this_origin_is_answered(serve, results):
    server = serve()
    root = f"http://{urlsplit(server.url).netloc}"
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    change = [edit("12", "double", points="2")]
    refused = [
        ask(f"{root}/"),
        ask(f"{root}/save", change),
        ask(f"{server.url[:-2]}/save", change),
        ask(f"{root}/%C3%A9/"),
        ask(f"{server.url}save", change, Origin="http://other.example"),
        ask(f"{server.url}save", change, Origin="http://127.0.0.1:1"),
        ask(f"{server.url}save", change, Origin="null"),
        ask(server.url, Host="other.example"),
    ]
    assert {status for status, _ in refused} == {403}
    assert not any("Ann" in text for _, text in refused)
    assert (
        not (results / "adjustments.csv").exists()
        or "double" not in (results / "adjustments.csv").read_text()
    )
    assert ask(f"{server.url}save", change, Origin=root)[0] == 200


def test_a_stale_tab_replaces_nothing_that_it_has_not_seen(save, table):
    save(edit("12", "double", points="1"))
    stale, other = save(edit("12", "double", points="2"), edit("123", "double", points="2")).json
    assert (stale["saved"], stale["now"]["points"], other["saved"]) == (False, "1", True)
    assert save(edit("12", "double", comment="See me")).json[0]["now"]["points"] == "1"
    assert save(edit("12", "double", was=stale["now"], points="2")).json[0]["saved"]
    assert [(row["points"], row["comment"]) for row in table("adjustments.csv")] == [
        ("2", "See me"),
        ("2", ""),
    ]


@pytest.mark.parametrize(
    "question, typed, score",
    [
        ("double", " 1,5 ", "1.5"),
        ("double", "+0.5", "0.5"),
        ("double", "+9", "2"),
        ("centre", "\N{MINUS SIGN}.5", "1.5"),
        ("centre", "-9", "0"),
        ("total", "ex", "excused"),
        ("total", "0", "0"),
    ],
)
def test_points_as_people_type_them_and_twice_is_once(save, question, typed, score):
    for _ in range(2):
        [outcome] = save(edit("12", question, points=typed)).json
        assert (outcome["saved"], outcome["score"]) == (True, score)


@pytest.mark.parametrize(
    "bad, words",
    [
        (edit("12", "double", points="two"), "no number of points"),
        (edit("12", "double", points="nan"), "no number of points"),
        (edit("12", "double", points="20"), "more than the 2"),
        (edit("12", "double", points="EX"), "total"),
        (edit("12", "treble", points="1"), "no longer in the batch"),
        (edit("99", "double", points="1"), "no longer in the batch"),
        ({"student": 12}, "no list of edits"),
    ],
)
def test_one_bad_edit_saves_nothing_and_says_why(save, table, bad, words):
    before = table("scores.csv")
    refused = save(edit("123", "double", points="1"), bad)
    assert refused.status_code in (400, 409) and words in refused.text
    assert table("scores.csv") == before


@pytest.mark.parametrize(
    "comment", ["=1+1", 'Two lines,\n"quoted"; and 日本語', "</textarea><b>", "-2 for style"]
)
def test_a_comment_comes_back_as_it_was_typed(client, save, comment):
    assert save(edit("12", "double", comment=comment)).json[0]["now"]["comment"] == comment
    page = client.get(f"/token/student/{short_id('12')}").text
    assert html.unescape(re.search(r'Comment on double">(.*?)</textarea>', page, re.S)[1]) == comment


def test_a_row_typed_into_the_file_meanwhile_is_shown_and_kept(client, save, results, table):
    client.get("/token/")
    (results / "adjustments.csv").write_text("student;question;points;comment\n45;centre;1,5;Only misnamed\n")
    assert "Only misnamed" in client.get(f"/token/student/{short_id('45')}").text
    save(edit("12", "double", points="1"))
    assert {row["student"]: row["points"] for row in table("adjustments.csv")} == {"45": "1.5", "12": "1"}

    (results / "adjustments.csv").write_text("student,question,points,comment\nnobody,centre,1,\n")
    assert "line 2" in client.get("/token/").text and "line 2" in save(edit("12", "double", points="2")).text


def test_with_names_hidden_no_name_or_id_reaches_the_browser(client):
    for label in ("12", "45", "50"):
        address = f"/token/mark?question=plot&at={short_id(label)}"
        shown, hidden = client.get(address).text, client.get(f"{address}&names=hidden").text
        names = ["Ann Lee", "Zoë Ng", "Bo Kim", "Cy Diaz"]
        assert any(name in shown for name in names)
        assert not any(name in hidden for name in [*names, "example.edu"])
    assert client.get("/token/mark?question=double").status_code == 404


@pytest.mark.slow
def test_an_adjustment_outlives_a_regrade_and_is_flagged_until_someone_confirms_it(
    grader, graded_class, client, save, results, table, tmp_path
):
    save(edit("12", "double", points="1"))
    export = shutil.copytree(graded_class / "export", tmp_path / "export")
    shutil.copy(export / "submission_5/tiny.py", export / "submission_0")
    grader("batch", "tiny", export, "-o", results, "--course", graded_class / "course", "-j", 1)
    warning = "the automatic score went from 0 to 2"
    assert warning in client.get("/token/").text and warning in (results / "report.html").read_text("utf-8")
    assert "It still holds" in client.get(f"/token/student/{short_id('12')}").text

    save(edit("12", "double", was={"points": "1"}, points="1"))
    assert warning not in client.get("/token/").text and table("scores.csv")[0]["double"] == "1"


@pytest.mark.slow
def test_an_upload_that_the_export_lacks_has_its_pages_and_can_be_excused(
    grader, graded_class, client, save, results, tmp_path
):
    export = shutil.copytree(graded_class / "export", tmp_path / "export", ignore=lambda *_: ["submission_0"])
    grader("batch", "tiny", export, "-o", results, "--course", graded_class / "course", "-j", 1, check=False)
    page = client.get(f"/token/student/{short_id('12')}").text
    assert "the export lacks" in page and "Every check passed" not in page
    assert "no text or figure" in client.get(f"/token/mark?question=plot&at={short_id('12')}").text
    assert save(edit("12", "total", points="EX")).json[0]["total"] == "excused"


def test_a_batch_of_format_1_can_be_read_and_adjusted(repo, tmp_path):
    old = shutil.copytree(repo / "tests/classroom/batch/stored/format-1", tmp_path / "old")
    client = review_app(folder := ReviewedFolder(old), "token", "Tess").test_client()
    label = folder.scores().students[0].student.label
    assert client.post("/token/save", json=[edit(label, "total", points="3", comment="Late")]).json[0][
        "saved"
    ]
    assert "Late" in client.get(f"/token/student/{short_id(label)}").text
    folder.update()
    assert "Set to 3" in (old / "report.html").read_text("utf-8")


@pytest.mark.slow
def test_a_wrong_folder_or_a_busy_port_is_one_line(grader, serve, results, tmp_path):
    assert "give a folder that `grader batch` wrote" in grader("review", tmp_path, check=False).stderr
    busy = grader("review", results, "--port", urlsplit(serve().url).port, check=False)
    assert busy.returncode == 2 and "is in use" in busy.stderr
