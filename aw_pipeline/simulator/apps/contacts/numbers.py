"""Phone numbers as a phone in the United States writes them, and their labels."""

import re

from aw_pipeline.simulator.system.contacts import EmailType, PhoneType

_CUSTOM = 0
# Android's type codes, in the order in which the editor offers them.
PHONE_LABELS: dict[int, str] = {
    PhoneType.MOBILE: "Mobile",
    PhoneType.HOME: "Home",
    PhoneType.WORK: "Work",
    PhoneType.WORK_FAX: "Work Fax",
    PhoneType.HOME_FAX: "Home Fax",
    PhoneType.PAGER: "Pager",
    PhoneType.OTHER: "Other",
    _CUSTOM: "Custom",
    **dict(enumerate(("Callback", "Car", "Company Main", "ISDN", "Main", "Other Fax"), 8)),
    **dict(enumerate(("Radio", "Telex", "TTY TDD", "Work Mobile", "Work Pager"), 14)),
    **dict(enumerate(("Assistant", "MMS"), 19)),
}
EMAIL_LABELS: dict[int, str] = {
    **{kind: kind.name.title() for kind in EmailType},
    _CUSTOM: "Custom",
}
# The first that matches decides. They cover the numbers that are still being typed.
_FORMATS = (
    (r"\+1(\d{1,3})", r"+1 \1"),
    (r"\+1(\d{3})(\d{1,3})", r"+1 \1-\2"),
    (r"\+1(\d{3})(\d{3})(\d{1,4})", r"+1 \1-\2-\3"),
    (r"1(\d{3})(\d{3})(\d{1,4})", r"1 \1-\2-\3"),
    (r"([2-9]\d\d)(\d{1,4})", r"\1-\2"),
    (r"([2-9]\d\d)(\d{3})(\d{2,4})", r"(\1) \2-\3"),
)


def dialable(number: str) -> str:
    return re.sub(r"[ ()./-]", "", number)


def format_number(number: str) -> str:
    plain = dialable(number)
    for pattern, template in _FORMATS:
        if found := re.fullmatch(pattern, plain):
            return found.expand(template)
    return plain
