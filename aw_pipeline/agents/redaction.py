"""Keeps API keys out of everything that is stored or shown."""

import os
import re

REDACTED = "[redacted]"
_SECRET_NAME = re.compile(
    r"(^|[_-])((api|access|secret)[_-]?key|token|secret|password|authorization)$", re.I
)
# Shorter values are placeholders such as "none", and replacing them would garble ordinary words.
MIN_SECRET_LENGTH = 8
# Services echo a wrong key partly masked, which no exact match finds.
_KEY_SHAPE = re.compile(r"\b(sk-[\w*-]{12,}|AIza[\w*-]{20,})")


def is_secret_name(name: str) -> bool:
    """Whether a setting or environment variable of this name would hold a secret."""
    return _SECRET_NAME.search(name) is not None


def redact(text: str) -> str:
    """Replaces the value of each secret environment variable, and anything shaped like a key."""
    secrets = (value.strip() for name, value in os.environ.items() if is_secret_name(name))
    for secret in sorted(secrets, key=len, reverse=True):
        if len(secret) >= MIN_SECRET_LENGTH:
            text = text.replace(secret, REDACTED)
    return _KEY_SHAPE.sub(REDACTED, text)
