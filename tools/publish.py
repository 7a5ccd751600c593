"""Puts the Markdown tables on standard input into the manual.

    TOOL | python3 tools/publish.py

A table's title is the heading above it. It replaces the table under the same heading in
docs/, or goes at the end of that section if it has none. Text around tables is left alone.
Nothing is written unless each title is found exactly once.
"""

import argparse
import re
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"
SECTION = re.compile(
    r"^#+ (?P<title>.+)\n(?P<body>(?:(?!#+ ).*\n)*)", flags=re.MULTILINE
)
TABLE = re.compile(r"(?:^\|.*\n)+", flags=re.MULTILINE)


def read_tables(text: str) -> dict[str, str]:
    tables: dict[str, str] = {}
    for section in SECTION.finditer(text):
        for table in TABLE.findall(section["body"]):
            if section["title"] in tables:
                raise ValueError(f"two tables have the title {section['title']!r}")
            if table.count("\n") < 3:
                raise ValueError(f"the table {section['title']!r} has no rows")
            tables[section["title"]] = table
    if not tables or len(tables) != len(TABLE.findall(text)):
        raise ValueError("the input must hold tables, each under a heading")
    return tables


def place(title: str, table: str, pages: dict[Path, str]) -> Path:
    """Changes the page that has the heading, and returns its path."""
    found = [
        (path, section)
        for path, text in pages.items()
        for section in SECTION.finditer(text)
        if section["title"] == title
    ]
    if len(found) != 1:
        raise ValueError(f"the manual has {len(found)} headings {title!r}, not one")
    path, section = found[0]
    text = pages[path]
    if old := TABLE.search(text, *section.span("body")):
        pages[path] = text[: old.start()] + table + text[old.end() :]
    else:
        end = section.start() + len(section[0].rstrip()) + 1
        pages[path] = f"{text[:end]}\n{table}{text[end:]}"
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--docs", type=Path, default=DOCS, help="the manual's folder")
    folder = parser.parse_args().docs
    output = sys.stdin.buffer.read().decode().replace("\r\n", "\n") + "\n"
    pages = {path: path.read_text("utf-8") for path in sorted(folder.glob("*.md"))}
    try:
        tables = read_tables(output)
        paths = {title: place(title, table, pages) for title, table in tables.items()}
    except ValueError as error:
        # The measurement may have taken an hour, so it is not thrown away.
        sys.exit(f"{output}error: {error}")
    for title, path in paths.items():
        path.write_text(pages[path], "utf-8", newline="\n")
        print(f"{path}: {title}")


if __name__ == "__main__":
    main()
