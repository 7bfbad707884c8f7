"""LaTeX as valid MathML, which browsers set as LaTeX would."""

import html
import re
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

_RESPELLINGS = {
    r"\\(begin|end)\{aligned\}": r"\\\1{split}",
    r"\\arg\s*\\(max|min)(?![a-z])": r"\\operatorname{arg\1}",
}
_SCRIPTS = {"msub": 1, "msup": 1, "msubsup": 2, "munder": 1, "mover": 1, "munderover": 2}
"""How many children follow the base."""
_WITH_LIMITS = ("max", "min", "argmax", "argmin", "lim", "sup", "inf")
_BEFORE_A_SIGN = set("([{,=<>≤≥≈←→")


def mathml(formula: str, display: bool) -> str:
    """Raises ValueError, with the cause, for a formula that cannot be set."""
    for pattern, replacement in _RESPELLINGS.items():
        formula = re.sub(pattern, replacement, formula)
    try:
        root = convert_to_element(formula, display="block" if display else "inline")
    except Exception:  # the converter's errors share no base class
        raise ValueError("check its braces") from None
    for node in root.iter():
        node.text = node.text and html.unescape(node.text)
        if node.tag == "mi" and re.fullmatch(r"\\[A-Za-z]+|&", node.text or ""):
            raise ValueError(f"`{node.text}` is not understood there")
    for node in list(root.iter()):
        if node.tag in _SCRIPTS:
            _group_base(node)
        if display and node.tag == "msub" and node[0].text in _WITH_LIMITS:
            node.tag = "munder"
        if node.tag in ("mrow", "mtd"):
            _space_row(node)
        if node.tag == "mo" and _is_function(node):
            node.tag, node.attrib = "mi", {}
        if node.text == "‖" and "minsize" not in node.attrib:
            node.set("stretchy", "false")
    return tostring(root, encoding="unicode")


def _group_base(node: Element) -> None:
    """The converter leaves a bracketed base, as of a transposed matrix, in several pieces."""
    pieces = len(node) - _SCRIPTS[node.tag]
    if pieces != 1:
        base = Element("mrow")
        base.extend(node[:pieces])
        node[:pieces] = [base]


def _space_row(row: Element) -> None:
    spaced = list(row[:1])
    for left, right in zip(row, row[1:], strict=False):
        if right.text == "−" and left.text in _BEFORE_A_SIGN:
            right.set("form", "prefix")
        if (_is_function(left) and _base(right).tag != "mo" and not _is_bracketed(right)) or (
            _is_function(right) and (_base(left).tag != "mo" or _base(left).text in (")", "]", "∑"))
        ):
            spaced.append(Element("mspace", width="0.17em"))
        spaced.append(right)
    row[:] = spaced


def _base(node: Element) -> Element:
    return _base(node[0]) if node.tag in _SCRIPTS else node


def _is_function(node: Element) -> bool:
    name = _base(node)
    return name.tag in ("mi", "mo") and bool(re.fullmatch("[A-Za-z]{2,}", name.text or ""))


def _is_bracketed(node: Element) -> bool:
    return len(node) > 0 and node[0].get("fence") == "true"
