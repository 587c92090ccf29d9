"""Separates a model's thinking from its answer, since it drafts actions as it thinks."""

import re

# GELab's own parser allows for the misspelling, and the Seed models add a prefix or a suffix.
_NAME = r"(?:(?:seed:)?think(?:_never_used_\w{1,40})?|thinking|tink)"
_TAG_OR_VALUE = re.compile(
    # A tag inside an action's value is text to be typed, so values are matched and skipped.
    r"""[:=] ?(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')(?=\s{0,20}[,})])"""
    rf"|\bvalue:[^\n\t]{{0,200}}?<{_NAME}>[^\n\t]*"
    rf"|(?P<tag>< ?(?P<slash>/?){_NAME} ?>)",
    re.I,
)


def split_thinking(reply: str) -> tuple[str, str]:
    """The thinking and the answer.

    All before a lone closing tag is thinking: some chat templates write the opening one themselves.
    """
    thinking: list[str] = []
    answer: list[str] = []
    position, is_open = 0, False
    for found in _TAG_OR_VALUE.finditer(reply):
        if not found["tag"] or (is_open and not found["slash"]):
            continue
        text, position = reply[position : found.start()], found.end()
        if not found["slash"]:
            answer.append(text)
        elif is_open:
            thinking.append(text)
        else:
            thinking += [*answer, text]
            answer = []
        is_open = not found["slash"]
    (thinking if is_open else answer).append(reply[position:])
    return "\n".join(filter(None, map(str.strip, thinking))), "".join(answer)
