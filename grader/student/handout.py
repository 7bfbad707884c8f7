"""A handout as one page that needs no network: MathML for the mathematics, and the figures inside."""

import base64
import mimetypes
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.errors import UsageError
from grader.report.html import templates
from grader.student.mathml import mathml
from grader.text import as_text


@dataclass(frozen=True)
class Heading:
    tag: str
    id: str
    html: Markup


def handout_page(path: Path, title: str, questions: Mapping[str, str]) -> bytes:
    """`questions` gives the file of each. A table cell that names one links to its section."""

    def typeset(formula: str, options: dict[str, Any]) -> str:
        try:
            return mathml(formula, options["display_mode"])
        except ValueError as error:
            raise UsageError(f"{path}: cannot typeset ${' '.join(formula.split())}$; {error}") from None

    def render(tokens: list[Token]) -> Markup:
        return Markup(markdown.renderer.render(tokens, markdown.options, {}))

    markdown = MarkdownIt("commonmark").enable("table").use(anchors_plugin, min_level=2, max_level=3)
    markdown.use(dollarmath_plugin, renderer=typeset, double_inline=True, allow_space=False)
    tokens = markdown.parse(as_text(path.read_bytes()))
    for token in (child for parent in tokens for child in parent.children or ()):
        if token.type == "image":
            token.attrs["src"] = _data_url(path, unquote(str(token.attrs["src"])))
    _link_questions(tokens, questions)
    starts = [n for n, token in enumerate(tokens) if _anchor(token)]
    contents = [Heading(tokens[n].tag, _anchor(tokens[n]), render([tokens[n + 1]])) for n in starts]
    cut = starts[0] if starts else len(tokens)
    page = templates("grader.student").get_template("handout.html")
    return page.render(
        title=title, opening=render(tokens[:cut]), contents=contents, body=render(tokens[cut:])
    ).encode()


def _anchor(token: Token) -> str:
    return str(token.attrs.get("id", "")) if token.type == "heading_open" else ""


def _link_questions(tokens: list[Token], questions: Mapping[str, str]) -> None:
    sections = dict(reversed(list(_sections(tokens))))
    for before, cell in zip(tokens, tokens[1:], strict=False):
        name = cell.content.strip("`")
        if before.type != "td_open" or cell.content != f"`{name}`" or name not in questions:
            continue
        if anchor := sections.get(name) or sections.get(questions[name]):
            link = Token("link_open", "a", 1, attrs={"href": f"#{anchor}"})
            cell.children = [link, *(cell.children or ()), Token("link_close", "a", -1)]


def _sections(tokens: list[Token]) -> Iterator[tuple[str, str]]:
    """Each name that a heading or a generated block gives, with the anchor of its section."""
    anchor = ""
    for token, after in zip(tokens, tokens[1:], strict=False):
        if _anchor(token):
            anchor = _anchor(token)
            yield from ((name, anchor) for name in re.findall("`([^`]+)`", after.content))
        elif block := re.match(r"<!-- begin (?:signature |rubric |(?=written))(\w+)", token.content):
            yield block[1], anchor


def _data_url(handout: Path, link: str) -> str:
    figure = (handout.parent / link).resolve()
    if not (figure.is_file() and figure.is_relative_to(handout.parent.resolve())):
        raise UsageError(f"{handout}: the figure {link} is not a file in {handout.parent}")
    return f"data:{mimetypes.guess_type(figure)[0]};base64,{base64.b64encode(figure.read_bytes()).decode()}"
