"""A handout as one page that needs no network: MathML for the mathematics, and the figures inside."""

import base64
import mimetypes
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.errors import UsageError
from grader.report.html import templates

# Where browsers would set the converter's MathML otherwise than LaTeX does.
_TOUCHES = {
    r"((?:\[|&#x0(?:0028|002C|003D|003C|003E|2264|2265);)</mo><mo)(?=>&#x02212;)": r'\1 form="prefix"',  # [-1
    r"<mi>[a-z]{2,}</mi>(?=<m[in]>)": r'\g<0><mspace width="0.17em"/>',  # tanh z
    r"<mo(?=>&#x02016;)": '<mo stretchy="false"',  # a norm's bars
}


def handout_page(path: Path, title: str) -> bytes:
    def typeset(formula: str, options: dict[str, Any]) -> str:
        try:
            mathml = convert(formula, display="block" if options["display_mode"] else "inline")
        except Exception:  # the converter's errors share no base class
            raise UsageError(
                f"{path}: cannot typeset ${' '.join(formula.split())}$; check its braces"
            ) from None
        for pattern, replacement in _TOUCHES.items():
            mathml = re.sub(pattern, replacement, mathml)
        return mathml

    markdown = MarkdownIt("commonmark").enable("table")
    markdown.use(dollarmath_plugin, renderer=typeset, double_inline=True, allow_space=False)
    tokens = markdown.parse(path.read_text("utf-8-sig"))
    for token in (child for parent in tokens for child in parent.children or ()):
        if token.type == "image":
            token.attrs["src"] = _data_url(path, unquote(str(token.attrs["src"])))
    body = Markup(markdown.renderer.render(tokens, markdown.options, {}))
    return templates("grader.student").get_template("handout.html").render(title=title, body=body).encode()


def _data_url(handout: Path, link: str) -> str:
    figure = (handout.parent / link).resolve()
    if not (figure.is_file() and figure.is_relative_to(handout.parent.resolve())):
        raise UsageError(f"{handout}: the figure {link} is not a file in {handout.parent}")
    return f"data:{mimetypes.guess_type(figure)[0]};base64,{base64.b64encode(figure.read_bytes()).decode()}"
