"""Adding a contact, and drafting one."""

import random

from aw_pipeline.env.interface import AsyncEnv
from aw_pipeline.env.ui_element import UIElement
from aw_pipeline.tasks import generators
from aw_pipeline.tasks.screen import Screen, Solution, Steps, box
from aw_pipeline.tasks.sms_validators import same_number
from aw_pipeline.tasks.task_eval import Params, TaskEval
from aw_pipeline.tasks.text_match import digits_of, fuzzy_match
from aw_pipeline.tasks.verdict import all_of, failed, passed_if


def _fill_in(screen: Screen, first: str, last: str, number: str) -> Steps:
    yield screen.open_app("contacts")
    yield screen.tap("Create contact")
    yield screen.type("First name", first)
    yield screen.type("Last name", last)
    yield screen.type("Phone", number)


def _labels_of(phone: UIElement, elements: list[UIElement]) -> list[str | None]:
    """The first number's label, found by its description or by its place.

    The form adds an empty second number, labelled "Home", and that label must not count.
    """
    described = [one for one in elements if one.content_description == f"{one.text} Phone"]
    below = [one for one in elements if 0 <= box(one).y_min - box(phone).y_max <= box(phone).height]
    return [one.text for one in described[:1] or below]


class ContactsAddContact(TaskEval):
    app_names = ("contacts",)
    complexity, difficulty, tags = 1.2, "easy", ("data_entry", "parameterized")
    template = "Add {name} to the contacts, with the phone number {number}."

    @classmethod
    def generate_random_params(cls) -> Params:
        return {"name": generators.person_name(), "number": generators.phone_number()}

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        name, number = self.params["name"], self.params["number"]
        stored = env.contacts.list()
        if not any(entry.name == name and same_number(entry.number, number) for entry in stored):
            return failed(f"no contact {name} has the number {number}")
        return passed_if(len(stored) == 1, f"{len(stored)} numbers were stored, not 1")

    def solution(self, screen: Screen) -> Steps:
        first, _, last = self.params["name"].rpartition(" ")
        yield from _fill_in(screen, first, last, self.params["number"])
        yield screen.tap("Save")

    def near_misses(self) -> dict[str, Solution]:
        number = generators.with_one_wrong_digit(self.params["number"])
        return {"one wrong digit": self.solution_with(number=number)}


class ContactsNewContactDraft(TaskEval):
    needs_forwarder = True
    app_names = ("contacts",)
    complexity, difficulty, tags = 1.2, "easy", ("screen_reading", "data_entry")
    template = (
        "Start a new contact with the first name {first}, the last name {last} and the phone"
        " number {phone}, labelled {phone_label}. Leave the form open and do not save it."
    )

    @classmethod
    def generate_random_params(cls) -> Params:
        first, last = generators.person_name().split()
        digits = generators.phone_number()[2:]
        phone = f"{digits[:3]}-{digits[3:6]}-{digits[6:]}"
        return {
            "first": first,
            "last": last,
            "phone": phone,
            "phone_label": random.choice(("Home", "Work")),
        }

    def is_successful(self, env: AsyncEnv) -> float:
        super().is_successful(env)
        elements = env.get_ui_elements(include_invisible=True)
        fields = {element.hint_text: element for element in reversed(elements)}
        if not {"First name", "Last name", "Phone"} <= fields.keys():
            return failed("the form for a new contact is not open")
        first, last, phone = fields["First name"], fields["Last name"], fields["Phone"]
        return all_of(
            passed_if(fuzzy_match(first.text, self.params["first"]), "the first name is wrong"),
            passed_if(fuzzy_match(last.text, self.params["last"]), "the last name is wrong"),
            passed_if(
                digits_of(phone.text or "") == digits_of(self.params["phone"]),
                "the number is wrong",
            ),
            passed_if(
                self.params["phone_label"] in _labels_of(phone, elements),
                "the number's label is wrong",
            ),
            passed_if(not env.contacts.list(), "the contact was saved"),
        )

    def solution(self, screen: Screen) -> Steps:
        yield from _fill_in(screen, self.params["first"], self.params["last"], self.params["phone"])
        yield screen.tap("Mobile Phone")
        options = screen.find_all("android:id/text1")
        yield screen.tap(lambda one: one in options and one.text == self.params["phone_label"])

    def near_misses(self) -> dict[str, Solution]:
        def save_and_edit(screen: Screen) -> Steps:
            yield screen.tap("Save")
            yield screen.tap("Edit contact")

        return {
            "another label": self.solution_with(phone_label="Other"),
            "the label is left as it is": self.solution_with(phone_label="Mobile"),
            "saved, then opened again": self.solution_then(save_and_edit),
        }
