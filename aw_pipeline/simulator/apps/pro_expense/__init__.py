"""Pro Expense, a ledger of spending and income."""

from aw_pipeline.simulator.apps.pro_expense.home import Home
from aw_pipeline.simulator.apps.pro_expense.logs import Logs, Statistics
from aw_pipeline.simulator.apps.pro_expense.other_pages import About, Backup, Feedback, Settings
from aw_pipeline.simulator.apps.pro_expense.parts import LIGHT
from aw_pipeline.simulator.apps.pro_expense.store import PACKAGE, Ledger
from aw_pipeline.simulator.system.intent import Intent
from aw_pipeline.simulator.ui import Activity, App, FirstRunPage


class ProExpense(App):
    package = PACKAGE
    label = "Pro Expense"
    main_activity = f"{PACKAGE}.ui.MainActivity"
    icon = "vector-square"
    icon_color = "#039be5"
    theme = LIGHT
    first_run = (
        FirstRunPage("Choose Language", "United States(English)", ("NEXT",)),
        FirstRunPage("Choose Currency", "United State Dollar", ("CONTINUE",)),
    )

    def create_storage(self) -> None:
        Ledger(self.system).connect()

    def launch(self, intent: Intent) -> Activity[App]:
        return Home(self, (Home, Logs, Statistics, Backup, Feedback, About, Settings))
