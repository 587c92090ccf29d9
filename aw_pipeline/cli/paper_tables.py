"""Tables of text for a paper."""

from collections.abc import Sequence

from aw_pipeline.results.wording import as_markdown

_LATEX = {character: f"\\{character}" for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",  # After a row's end, it would begin an option.
    "*": "{*}",
    "·": r"\textperiodcentered{}",
    "…": r"\ldots{}",
}


def markdown(names: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(as_markdown, cells))} |"

    return "\n".join([line(names), "|---" * len(names) + "|", *map(line, rows)])


def latex(names: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """A tabular with the rules of the booktabs package."""

    def line(cells: Sequence[str]) -> str:
        escaped = (" ".join(cell.split()).translate(str.maketrans(_LATEX)) for cell in cells)
        return " & ".join(escaped) + r" \\"

    top = [rf"\begin{{tabular}}{{{'l' * len(names)}}}", r"\toprule", line(names), r"\midrule"]
    return "\n".join([*top, *map(line, rows), r"\bottomrule", r"\end{tabular}"])
