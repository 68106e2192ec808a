"""Finds the tables and lists in Markdown and HTML, and turns their markup into plain text.

The two libraries are imported late, since each takes about 50 ms.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from hitdice.core import ranges
from hitdice.core.random_tables.rolling import dice_in
from hitdice.files.random_tables.grid import Row
from hitdice.files.random_tables.lines import Line, continued

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_BREAKING_TAGS = ("br", "p", "div", "li", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6")
# In Markdown, anything else in angle brackets is kept as the DM's own text, as in `a <name> sign`.
_FORMATTING_TAG = re.compile(
    r"(?i)</?(a|b|i|u|s|em|strong|span|small|sub|sup|mark|font|img|br|p|div|ul|ol|li)\b|<!--"
)
_BOLD_LINE = 7  # the level of heading that a line in bold stands for
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w -]+:.*\n|[ -].*\n)+---\n")
_BLOCK_ID = re.compile(r"\^[\w-]+")  # Obsidian puts one on the line after a table


class Heading(NamedTuple):
    level: int
    text: str


class Grid(NamedTuple):
    rows: list[Row]  # the first is the header


class Items(NamedTuple):
    """The items of a list, or the numbered lines of a paragraph."""

    lines: list[Line]


Block = Heading | Grid | Items


def has_pipe_table(text: str) -> bool:
    return bool(re.search(r"(?m)^[ |:]*-[- :]*\|[ :]*-[- :|]*$", text))


def _parse_html(html: str) -> "BeautifulSoup":
    from bs4 import BeautifulSoup

    # The wrapper stops the library from warning that short text looks like a file's name.
    soup = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    for tag in soup.find_all(_BREAKING_TAGS):
        tag.insert(0, " ")
        tag.insert_after(" ")
    return soup


def html_text(html: str) -> str:
    """Return the text that a piece of HTML shows."""
    return _parse_html(html).get_text() if "<" in html or "&" in html else html


def html_blocks(html: str, file: str, first_line: int = 1) -> Iterator[Block]:
    """Yield the headings, tables and lists of an HTML page."""

    def place(tag: "Tag") -> str:
        return f"{file}, line {(tag.sourceline or 1) + first_line - 1}"

    found = _parse_html(html).select("h1, h2, h3, h4, h5, h6, table, ol, ul")
    for tag in [tag for tag in found if not tag.find_parent(["table", "li", "nav"])]:
        if tag.name == "table":
            if tag.caption:
                yield Heading(_BOLD_LINE, tag.caption.get_text())
            rows = _take_parts(tag, ["tr"])
            yield Grid([*map(Row, map(place, rows), _cell_texts(rows))])
        elif tag.name in ("ol", "ul"):
            items = _take_parts(tag, ["li"])
            yield Items([Line(place(item), item.get_text().strip()) for item in items])
        else:
            yield Heading(int(tag.name[1]), tag.get_text())


def _take_parts(parent: "Tag", names: list[str]) -> "list[Tag]":
    """Take a table's rows, a row's cells or a list's items out of it, and return them.

    That separates them where end tags are left out, and the parser has put each inside the last.
    """
    kinds = ["ol", "ul"] if "li" in names else parent.name
    parts = [tag for tag in parent.find_all(names) if tag.find_parent(kinds) is parent]
    return [part.extract() for part in parts]


def _cell_texts(rows: "list[Tag]") -> Iterator[list[str]]:
    """Yield the text of each row's cells. A cell that spans several rows is in each of them."""
    from_above: dict[int, tuple[str, int]] = {}  # by column: (text, the last row that has it)
    for index, row in enumerate(rows):
        texts: list[str] = []
        cells = _take_parts(row, ["th", "td"])
        while cells or from_above.get(len(texts), ("", -1))[1] >= index:
            text, last_row = from_above.get(len(texts), ("", -1))
            if last_row < index:
                cell = cells.pop(0)
                text, span = cell.get_text().strip(), str(cell.get("rowspan", ""))
                from_above[len(texts)] = (
                    text,
                    index + (int(span[:6]) - 1 if span.isdecimal() else 0),
                )
            texts.append(text)
        yield texts


@cache
def _markdown_parsers() -> "tuple[MarkdownIt, MarkdownIt]":
    """Return a parser for blocks alone, and one for a block's text. Most cells need no second."""
    from markdown_it import MarkdownIt

    blocks = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join"])
    return blocks, MarkdownIt("commonmark").enable("strikethrough")


def markdown_text(markdown: str) -> str:
    """Return the text that a line of Markdown shows, with `dice: 2d6` in code as {2d6}."""
    if not re.search(r"[*_`\[<&\\~]", markdown):
        return markdown
    # A star that multiplies, as in 2d6*10, is not emphasis. [[Note|label]] is a link in a wiki.
    markdown = re.sub(r"(?<=[\d)])\*(?=[\d(])", "&ast;", markdown)
    markdown = re.sub(r"\[\[(?:[^][|]*\|)?([^][|]*)]]", r"\1", markdown)
    pieces = []
    for token in _markdown_parsers()[1].parseInline(markdown)[0].children or ():
        text = token.content
        if token.type == "code_inline":
            text = text.replace("&ast;", "*")
            dice = re.fullmatch(r"dice: *([^|]+).*", text)
            text = f"{{{dice[1]}}}" if dice and dice_in(dice[1]) else text
        elif token.type == "html_inline" and _FORMATTING_TAG.match(text):
            text = " " if text.lower().strip("</> ") in _BREAKING_TAGS else ""
        elif token.type.endswith("break"):
            text = " "
        pieces.append(text)
    return "".join(pieces)


def markdown_blocks(text: str, file: str) -> Iterator[Block]:
    """Yield the headings, tables and lists of a Markdown file, and its numbered lines."""
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
    tokens = _markdown_parsers()[0].parse(text)
    starts = [index for index, token in enumerate(tokens) if token.level == 0 and token.map]
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
        first, *inside = tokens[start:end]
        if first.type == "heading_open":
            yield Heading(int(first.tag[1]), markdown_text(inside[0].content))
        elif first.type == "html_block":
            yield from html_blocks(first.content, file, _line_number(first))
        elif any(token.type == "table_open" for token in tokens[start:end]):
            yield from _markdown_grids(tokens[start:end], file)
        elif first.type.endswith("list_open"):
            yield Items(_list_lines(inside, file))
        elif first.type == "paragraph_open":
            yield from _paragraph_blocks(inside[0], file)


def _line_number(token: "Token") -> int:
    return token.map[0] + 1 if token.map else 0


def _markdown_grids(tokens: "list[Token]", file: str) -> Iterator[Grid]:
    """Yield the tables among the tokens, which may be inside a quotation or a list."""
    rows: list[Row] = []
    for previous, token in zip(tokens, tokens[1:], strict=False):
        if token.type == "tr_open":
            rows.append(Row(f"{file}, line {_line_number(token)}", []))
        elif previous.type == "th_open":
            rows[-1].cells.append(markdown_text(token.content.replace("`", "")))
        elif previous.type == "td_open":
            rows[-1].cells.append(markdown_text(token.content))
        elif token.type == "table_close":
            yield Grid([row for row in rows if not _BLOCK_ID.fullmatch("".join(row.cells))])
            rows = []


def _list_lines(tokens: "list[Token]", file: str) -> list[Line]:
    """Return a line for each item of a list, with its number unless all have the same one."""
    numbers = [
        token.info for token in tokens if token.type == "list_item_open" and token.level == 1
    ]
    lines: list[Line] = []
    prefix = None  # for the next text, if that starts an item
    for token in tokens:
        if token.type == "list_item_open" and token.level == 1:
            is_numbered = token.info and (len(numbers) == 1 or numbers[0] != numbers[1])
            prefix = f"{token.info}: " if is_numbered else ""
        elif token.type == "inline":
            _add_lines(lines, token, file, prefix)
            prefix = None
    return lines


def _add_lines(lines: list[Line], token: "Token", file: str, prefix: str | None) -> None:
    """Add a paragraph's text to the last line, or with a `prefix` as a new one.

    Any line in it such as `4-5. result`, which Markdown takes for no item, is a new line too.
    """
    for number, text in enumerate(token.content.split("\n"), _line_number(token)):
        text = markdown_text(text).strip()
        if prefix is not None or ranges.split_numbered(text)[2]:
            lines.append(Line(f"{file}, line {number}", (prefix or "") + text))
        elif lines and not _BLOCK_ID.fullmatch(text):
            lines[-1] = lines[-1]._replace(text=continued(lines[-1].text, text))
        prefix = None


def _paragraph_blocks(token: "Token", file: str) -> Iterator[Block]:
    """Yield a paragraph that is a title in bold as a heading, and any numbered lines as a list."""
    if re.fullmatch(r"\*\*[^*\n]{1,80}\*\*:?", token.content):
        yield Heading(_BOLD_LINE, markdown_text(token.content))
        return
    lines: list[Line] = []
    _add_lines(lines, token, file, None)
    if lines:
        yield Items(lines)
