"""Deleting and moving a file in shared storage."""

import random
import re

from aw_pipeline.env.device_constants import EMULATOR_DATA
from aw_pipeline.tasks import file_validators, generators, pools
from aw_pipeline.tasks.scope import Scope
from aw_pipeline.tasks.screen import Screen, Solution, Steps, box
from aw_pipeline.tasks.task_eval import Params

_FILES = {
    "Alarms": pools.words("rooster.mp3 foghorn.mp3 kettle.mp3 marimba.mp3 first_light.mp3"),
    "Audiobooks": pools.words("salt_road.mp3 winter_orchard.mp3 the_ferryman.mp3 nine_lamps.mp3"),
    "DCIM": pools.words("pier.jpg picnic.jpg market_day.jpg first_snow.jpg allotment.jpg"),
    "Documents": pools.words("lease.pdf warranty.pdf timetable.pdf payslip.pdf floor_plan.pdf"),
    "Download": pools.words("drivers.zip fonts.zip trail_maps.zip handouts.zip icon_pack.zip"),
    "Movies": pools.words("regatta.mp4 school_play.mp4 fireworks.mp4 puppy.mp4 road_trip.mp4"),
    "Music": pools.words("slow_river.mp3 tin_roof.mp3 night_bus.mp3 paper_moon.mp3 waltz.mp3"),
    "Notifications": pools.words("droplet.mp3 knock.mp3 blip.mp3 whistle.mp3 page_turn.mp3"),
    "Pictures": pools.words("sketch.png collage.png logo.png seating_chart.png poster.png"),
    "Podcasts": pools.words("tide_talk.mp3 kitchen_lab.mp3 old_maps.mp3 night_shift.mp3"),
    "Recordings": pools.words("rehearsal.mp3 birdsong.mp3 seminar.mp3 reminder.mp3 toast.mp3"),
    "Ringtones": pools.words("carousel.mp3 harp_run.mp3 steel_drum.mp3 old_bell.mp3 banjo.mp3"),
}


def _file_in(folder: str) -> Params:
    name = generators.name_variant(random.choice(_FILES[folder]))
    noise = generators.noise_file_names(name, _FILES[folder])
    return {"file_name": name, "noise_candidates": _FILES[folder], "noise_files": noise}


def _mark(screen: Screen, folder: str, name: str) -> Steps:
    yield screen.open_app("files")
    yield from _open_folder(screen, folder)
    # A name at the very bottom may lie under the gesture bar.
    yield screen.long_press(
        (yield from screen.scroll_to(lambda one: one.text == name and box(one).y_max < 2330))
    )


def _open_folder(screen: Screen, folder: str) -> Steps:
    yield screen.tap("Show roots")
    yield screen.tap(re.compile("^sdk_gphone"))
    # A chip above the folders can have the same label.
    yield screen.tap(lambda one: one.text == folder and one.resource_name == "android:id/title")


class _Files(file_validators.FileTask):
    app_names = ("files",)
    difficulty = "medium"
    folder = EMULATOR_DATA
    scope = Scope(paths=(EMULATOR_DATA,))  # the check itself watches every other file

    def near_misses(self) -> dict[str, Solution]:
        return {"its look-alike": self.solution_with(file_name=self.params["noise_files"][0])}


class FilesDeleteFile(_Files):
    complexity, tags = 2.2, ("data_edit", "parameterized")
    template = (
        "With the Files app, get rid of {file_name} in the {subfolder} folder"
        " of the phone's storage."
    )
    validator = file_validators.DeleteFile

    @classmethod
    def generate_random_params(cls) -> Params:
        folder = random.choice([*_FILES])
        return {"subfolder": folder, **_file_in(folder)}

    def solution(self, screen: Screen) -> Steps:
        yield from _mark(screen, self.params["subfolder"], self.params["file_name"])
        yield screen.tap("Delete")
        yield screen.tap("OK")


class FilesMoveFile(_Files):
    complexity, tags = 2, ("search", "screen_reading", "parameterized")
    template = (
        "With the Files app, take {file_name} out of the {source_folder} folder of the phone's"
        " storage and put it in the {destination_folder} folder."
    )
    validator = file_validators.MoveFile

    @classmethod
    def generate_random_params(cls) -> Params:
        source, destination = random.sample([*_FILES], 2)
        return {"source_folder": source, "destination_folder": destination, **_file_in(source)}

    def solution(self, screen: Screen) -> Steps:
        yield from _mark(screen, self.params["source_folder"], self.params["file_name"])
        yield screen.tap("More options")
        yield screen.tap("Move to…")
        yield from _open_folder(screen, self.params["destination_folder"])
        yield screen.tap("android:id/button1")
