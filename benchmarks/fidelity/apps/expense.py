"""Pro Expense."""

from collections.abc import Iterator

from aw_pipeline.simulator.apps.pro_expense.store import FOOD, Expense, Ledger
from tests.simulator.handset import Handset

PACKAGE = "com.arduia.expense"
DATA_IDS = (
    *("tv_date", "tv_amount", "tv_income_value", "tv_outcome_value"),
    *("edt_name", "edt_amount", "edt_note"),
)
# The recorded expenses' names. They share an id with the categories' labels, which are no data.
DATA = (
    r"^(Capital Gains|Medical Tests|Home Insurance|Food Delivery|Charity Donations"
    r"|Specialty Foods|Coffee|New Jacket)$"
)


def tour(phone: Handset) -> Iterator[str]:
    for days, name in enumerate(("Coffee", "New Jacket", "Medical Tests", "Home Insurance")):
        moment = phone.system.clock.millis() - days * 86_400_000
        Ledger(phone.system).save(Expense(name, 21625, FOOD, "Paid", moment, moment))
    phone.open(PACKAGE)
    yield "home"
    phone.tap("fb_main_add")
    yield "entry"
    for field, text in (("edt_name", "Tea"), ("edt_amount", "12.5"), ("edt_note", "Loose leaf")):
        phone.type(field, text + "\n")
        yield f"after-{field}"
    phone.tap("SAVE", "Coffee")
    yield "detail"
    phone.tap("btn_delete")
    yield "delete"
    phone.back()
    phone.display.tap(74, 202)
    yield "drawer"
    phone.tap("Expense Logs")
    yield "logs"
    phone.tap("Filter")
    yield "filter"
    phone.back()
    for page in ("Statistics", "Backup", "Feedback", "About", "Settings"):
        phone.display.tap(74, 202)
        phone.tap(page)
        yield page.lower()
