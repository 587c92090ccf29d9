"""The prompt templates: ours in `prompts/`, each replaceable by a file of the user's."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

import jinja2
import jinja2.meta

from aw_pipeline.agents.builtin import suggest
from aw_pipeline.agents.errors import AgentConfigError

_OUR_FOLDER = Path(__file__).with_name("prompts")
_ALWAYS_GIVEN = {"goal", "guidelines", "history", "step", "max_steps"}


class Prompts:
    """The named templates and all that they include, read once and checked.

    `inline` holds templates that have no file of ours. `variables` are given beside the usual ones.
    """

    def __init__(
        self,
        names: Iterable[str],
        user_folder: Path | None = None,
        *,
        inline: Mapping[str, str] | None = None,
        variables: Iterable[str] = (),
    ) -> None:
        self.used_variables: set[str] = set()
        self._inline = inline or {}
        self._sources: dict[str, str] = {}
        self._folders = [_OUR_FOLDER]
        if user_folder is not None:
            self._folders.insert(0, Path(os.path.expanduser(user_folder)))
        self._jinja = jinja2.Environment(
            loader=jinja2.DictLoader(self._sources),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            keep_trailing_newline=True,
        )
        for name in names:
            self._read(name, given={*_ALWAYS_GIVEN, *variables})
        if user_folder and not any((self._folders[0] / name).is_file() for name in self._sources):
            raise AgentConfigError(
                f"prompt_dir {user_folder} holds none of {', '.join(sorted(self._sources))}."
            )

    def render(self, name: str, **variables: object) -> str:
        return self._jinja.get_template(name).render(variables).strip()

    def digest(self) -> str:
        return hashlib.sha256(repr(sorted(self._sources.items())).encode()).hexdigest()[:16]

    def _read(self, name: str, given: set[str]) -> None:
        if name in self._sources:
            return
        path = next((folder / name for folder in self._folders if (folder / name).is_file()), None)
        if path is None and name not in self._inline:
            raise AgentConfigError(f"A prompt includes {name!r}, which does not exist.")
        try:
            self._sources[name] = path.read_text("utf-8-sig") if path else self._inline[name]
            template = self._jinja.parse(self._sources[name])
            used = jinja2.meta.find_undeclared_variables(template)
        except jinja2.TemplateSyntaxError as error:
            raise AgentConfigError(
                f"{path or name}, line {error.lineno}: {error.message}"
            ) from None
        except (OSError, UnicodeError) as error:
            raise AgentConfigError(f"Cannot read {path}: {error}") from None

        if (ours := _OUR_FOLDER / name).is_file():  # Our template shows what the agent passes in.
            our_template = self._jinja.parse(ours.read_text(encoding="utf-8"))
            given = given | jinja2.meta.find_undeclared_variables(our_template)
        if unknown := sorted(used - given):
            raise AgentConfigError(
                f"{path or name} uses the unknown variable {unknown[0]!r}. "
                + suggest(unknown[0], sorted(given))
            )
        self.used_variables |= used
        for included in filter(None, jinja2.meta.find_referenced_templates(template)):
            self._read(included, given)
