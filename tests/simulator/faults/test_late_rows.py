import pytest

from aw_pipeline.simulator.apps import create_display
from aw_pipeline.simulator.apps.simple_calendar.store import PACKAGE, EventStore
from aw_pipeline.simulator.faults.cold_boot import ColdBoot
from aw_pipeline.simulator.system.core import System


@pytest.mark.parametrize(("is_stopped", "rows"), [(False, 1), (True, 0)])
def test_only_a_stop_loses_calendars_first_row(tmp_path, monkeypatch, is_stopped, rows):
    system, later = System(tmp_path), []
    system.display = create_display(system, factory_fresh=True)
    monkeypatch.setattr(ColdBoot, "_later", lambda _, delay_s, action: later.append(action))
    ColdBoot(system, seed=1)
    first = EventStore(system).connect()
    # A file that was touched from outside is opened anew.
    system.files.set_mtime(f"/data/data/{PACKAGE}/databases/events.db", 0)
    assert EventStore(system).connect() is not first
    if is_stopped:
        system.force_stop(PACKAGE)
    later.pop()()
    assert len(EventStore(system).connect().execute("SELECT * FROM event_types").fetchall()) == rows
    system.close()
