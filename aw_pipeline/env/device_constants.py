"""Fixed facts of the benchmark device: its screen, its clock and where apps keep files."""

import datetime

SCREEN_WIDTH = 1080
SCREEN_HEIGHT = 2400
API_LEVEL = 33

TIMEZONE = "UTC"
# Every task starts at this moment, a Sunday.
DT = datetime.datetime(2023, 10, 15, 15, 34, tzinfo=datetime.UTC)

EMULATOR_DATA = "/storage/emulated/0/"
# Each app has a folder of its own here, whose files it changes unasked.
APP_FOLDERS = "/storage/emulated/0/Android/data"
DOWNLOAD_DATA = "/storage/emulated/0/Download"
GALLERY_DATA = "/sdcard/DCIM"
MARKOR_DATA = "/storage/emulated/0/Documents/Markor"
MUSIC_DATA = "/sdcard/Music"
OSMAND_DATA = "/storage/emulated/0/Android/data/net.osmand/files"
PHOTOS_DATA = "/sdcard/Pictures"
VIDEOS_DATA = "/sdcard/Movies"
AUDIORECORDER_DATA = (
    "/storage/emulated/0/Android/data/com.dimowner.audiorecorder/files/Music/records"
)

MAX_TRANSFER_BYTES = 512 * 2**20  # of one file, to or from a device
