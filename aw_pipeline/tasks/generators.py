"""Random values that tasks of several apps need, drawn from the global, seeded `random`."""

import datetime
import itertools
import posixpath
import random
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from aw_pipeline.tasks import datetime_utils, pools
from aw_pipeline.tasks.errors import TaskError
from aw_pipeline.tasks.text_match import fuzzy_match

T = TypeVar("T")

# Without the characters that look alike on a screen: 0 and O, and 1, l and I.
_READABLE = "abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"
_MAX_DRAWS_EACH = 200


def person_name() -> str:
    return f"{random.choice(pools.GIVEN_NAMES)} {random.choice(pools.FAMILY_NAMES)}"


def phone_number() -> str:
    """A plus sign, 1 and ten digits, in the 555-01xx range that is kept for fiction."""
    area = f"{random.randint(2, 9)}{random.randint(0, 8)}{random.randint(2, 9)}"
    return f"+1{area}55501{random.randint(0, 99):02}"


def with_one_wrong_digit(number: str) -> str:
    """For near misses: the last digit is another one."""
    return f"{number[:-1]}{(int(number[-1]) + 1) % 10}"


def street_address() -> str:
    return f"{random.randint(2, 980)} {random.choice(pools.STREETS)}, {random.choice(pools.TOWNS)}"


def sentence() -> str:
    return f"{random.choice(pools.ERRANDS)} {random.choice(pools.OCCASIONS)}."


def alphanumerics(length: int) -> str:
    return "".join(random.choices(_READABLE, k=length))


def name_variant(file_name: str) -> str:
    """The name with a date, a few characters or a word before or after its stem."""
    stem, extension = posixpath.splitext(file_name)
    day = datetime_utils.TODAY - datetime.timedelta(days=random.randint(1, 280))
    word = random.choice(("draft", "old", "shared", "revised", "spare"))
    mark = random.choice((f"{day:%Y_%m_%d}", alphanumerics(4).lower(), word))
    return random.choice((f"{mark}_{stem}", f"{stem}_{mark}")) + extension


def file_name(extension: str = "") -> str:
    """Such as "misty_harbor_draft.md" for the extension ".md"."""
    stem = f"{random.choice(pools.ADJECTIVES)}_{random.choice(pools.NOUNS)}"
    return name_variant(stem + extension)


def note_name() -> str:
    return file_name(random.choice((".md", ".txt")))


def noise_file_names(target: str, candidates: Sequence[str] = ()) -> list[str]:
    """Names for a file's 3 to 12 neighbours. The first is a variant of its own.

    The others are variants of the candidates, or made up. None equals the target in any case.
    """
    extension = posixpath.splitext(target)[1]

    def unrelated() -> str:
        return name_variant(random.choice(candidates)) if candidates else file_name(extension)

    look_alike = name_variant(target)
    count = random.randint(3, 12)
    return [look_alike, *distinct(unrelated, count - 1, avoid=[target, look_alike])]


def distinct(
    draw: Callable[[], T],
    count: int,
    *,
    key: Callable[[T], object] = lambda item: item,
    avoid: Iterable[T] = (),
    keep: Callable[[T], object] = lambda item: True,
) -> list[T]:
    """Draws items that pass `keep`, and whose keys differ from each other's and from `avoid`'s.

    Keys that are text must differ so much that the fuzzy match tells them apart.
    """
    taken = [key(item) for item in avoid]
    items: list[T] = []
    for _ in range(_MAX_DRAWS_EACH * count):
        item = draw()
        if keep(item) and not any(_alike(key(item), other) for other in taken):
            taken.append(key(item))
            items.append(item)
            if len(items) == count:
                break
    if len(items) < count:
        raise TaskError(f"Drew only {len(items)} of {count} distinct items; enlarge the pool.")
    return items


def drawn(draw: Callable[[], T], count: int, *, keep: Callable[[T], object]) -> list[T]:
    """Draws items that pass `keep`. Unlike with `distinct`, they may repeat."""
    candidates = (draw() for _ in range(_MAX_DRAWS_EACH * count))
    items = list(itertools.islice(filter(keep, candidates), count))
    if len(items) < count:
        raise TaskError(f"Only {len(items)} of {count} items passed the test; loosen it.")
    return items


def shuffled(items: Iterable[T]) -> list[T]:
    result = list(items)
    random.shuffle(result)
    return result


def _alike(one: object, other: object) -> bool:
    return fuzzy_match(one, other) if isinstance(one, str) else one == other
