"""`--step_budget`: a factor on each task's own budget, such as `1.5x`, or one number for all."""

import fractions
import math
import re

MAX_STEPS = 1000
_FORMS = re.compile(r"(?P<factor>\d{1,2}(\.\d{1,3})?) ?[x×]|(?P<steps>\d{1,4})")


def check_step_budget(given: object) -> str:
    """Its one spelling. Raises ValueError."""
    form = _FORMS.fullmatch(str(given).strip().lower())
    if form and form["factor"] and float(form["factor"]):
        return f"{float(form['factor']):g}x"
    if form and form["steps"] and 1 <= int(form["steps"]) <= MAX_STEPS:
        return str(int(form["steps"]))
    raise ValueError(f"Give a factor such as 1.5x, or 1 to {MAX_STEPS} steps")


def steps_allowed(step_budget: str | None, own_budget: int) -> int:
    """A factor rounds up."""
    if step_budget is None:
        return own_budget
    if step_budget.endswith("x"):
        return math.ceil(fractions.Fraction(step_budget[:-1]) * own_budget)
    return int(step_budget)
