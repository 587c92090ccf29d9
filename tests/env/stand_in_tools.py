"""The programs of a stand-in Android SDK: `python -m tests.env.stand_in_tools TOOL ARGUMENTS`.

Each refuses what the real one refuses, as far as its source and documentation tell. The emulator
starts a factory-fresh simulated phone, with the seed in $STAND_IN_SEED and the faults in
$STAND_IN_FAULTS. Every call is noted in the SDK's `calls.jsonl`.
"""

import argparse
import fcntl
import json
import os
import shutil
import sys
import time
from pathlib import Path

from aw_pipeline.env.transport.discovery import read_ini
from tests.env.stand_in_sdk import version_of, write_program, write_version


def note(sdk, **facts):
    with (sdk / "calls.jsonl").open("a") as calls:
        calls.write(json.dumps({"pid": os.getpid(), **facts}) + "\n")


def sdkmanager(sdk, arguments):
    parser = argparse.ArgumentParser()
    parser.add_argument("--sdk_root", type=Path, required=True)
    parser.add_argument("--install", nargs="+", required=True)
    flags = parser.parse_args(arguments)
    licences = [flags.sdk_root / "licenses/android-sdk-license"]
    if "arm64" in flags.install[-1]:
        licences.append(licences[0].with_name("android-sdk-arm-dbt-license"))
    for licence in (licence for licence in licences if not licence.exists()):
        # From version 23 of the command-line tools, it no longer asks.
        if version_of(sdk / "cmdline-tools/latest") >= (23,):
            print("By using the SDK you accept its license terms: https://example.org/terms")
        elif not input("Accept? (y/N): ").lower().startswith("y"):
            print("Skipping following packages as the license is not accepted:")
            return 0
        licence.parent.mkdir(exist_ok=True)
        licence.touch()
    for package in flags.install:
        folder = flags.sdk_root.joinpath(*package.split(";"))
        folder.mkdir(parents=True, exist_ok=True)
        if package == "emulator":
            write_program(folder / "emulator")
            write_version(folder, os.environ.get("STAND_IN_EMULATOR_VERSION", "36.4.9"))
        elif package == "platform-tools":
            import adbutils

            (folder / "adb").symlink_to(adbutils.adb_path())
        elif package.startswith("system-images;"):
            (folder / "system.img").touch()
    return 0


def avdmanager(sdk, arguments):
    parser = argparse.ArgumentParser()
    parser.add_argument("verb", choices=["create"])
    parser.add_argument("noun", choices=["avd"])
    parser.add_argument("--name", required=True)
    parser.add_argument("--device", choices=["pixel_6"], required=True)
    parser.add_argument("--package", required=True)
    flags = parser.parse_args(arguments)
    image = flags.package.replace(";", "/")
    if not (sdk / image).is_dir():
        return "Error: Package path is not valid."
    folder = Path(os.environ["ANDROID_AVD_HOME"], f"{flags.name}.avd")
    folder.mkdir()
    (folder / "config.ini").write_text(
        f"abi.type = {Path(image).name}\ndisk.dataPartition.size = 10G\nimage.sysdir.1 = {image}/\n"
    )
    folder.with_suffix(".ini").write_text(f"path={folder}\n")
    return 0


def emulator(sdk, arguments):
    if arguments == ["-accel-check"]:
        problem = os.environ.get("STAND_IN_NO_KVM")
        print(f"accel:\n{problem or 'KVM (version 12) is installed and usable.'}\naccel")
        return 1 if problem else 0
    flags, version = _emulator_flags(arguments), version_of(sdk / "emulator")
    if version < (34, 2) and flags.no_metrics:
        return "unknown option: -no-metrics"
    # Both are announced for a later version. The stand-in does not wait for it.
    if version >= (34, 2) and not flags.no_metrics:
        return "ERROR   | Waiting for an answer to the question about metrics."
    if version >= (36, 4, 9) and flags.gpu == "swiftshader_indirect":
        return "ERROR   | The GPU mode swiftshader_indirect is deprecated."
    if not all((sdk / name).is_dir() for name in ("platforms", "platform-tools")):
        return "PANIC: Broken AVD system path."
    if problem := os.environ.get("STAND_IN_NO_KVM"):
        return f"ERROR   | x86_64 emulation currently requires hardware acceleration! {problem}"
    avd = Path(os.environ["ANDROID_AVD_HOME"], f"{flags.avd}.avd")
    instances, owner = (avd / "multiinstance.lock").open("a"), avd / "hardware-qemu.ini.lock"
    try:
        fcntl.flock(
            instances, fcntl.LOCK_NB | (fcntl.LOCK_SH if flags.read_only else fcntl.LOCK_EX)
        )
    except BlockingIOError:
        return "ERROR   | Another emulator instance is running."
    if owner.exists():
        return "ERROR   | Running multiple emulators with the same AVD is an experimental feature."
    config = read_ini(avd / "config.ini")
    if not (image := avd / "userdata-qemu.img").exists():
        needed_gb = 1.2 * int(config["disk.dataPartition.size"].removesuffix("G"))
        if float(os.environ.get("STAND_IN_FREE_GB", needed_gb)) < needed_gb:
            return "FATAL   | Not enough space to create userdata partition."
        image.touch()
    data = avd / "userdata"
    data.mkdir(exist_ok=True)
    if flags.read_only:
        data = shutil.copytree(data, Path(os.environ["ANDROID_TMP"], "overlay"))
    else:
        owner.write_text(f"{os.getpid()}\0")
    exit_code = _run_phone(flags, data, abi=config["abi.type"])
    owner.unlink(missing_ok=True)
    return exit_code


def _emulator_flags(arguments):
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("-avd", required=True)
    parser.add_argument("-port", type=int, choices=range(5554, 5683, 2), required=True)
    parser.add_argument("-grpc", type=int, required=True)
    parser.add_argument("-gpu", choices=["auto", "host", "swiftshader", "swiftshader_indirect"])
    parser.add_argument("-memory", type=int)
    for needed in ("-no-window", "-no-snapshot", "-grpc-use-token"):
        parser.add_argument(needed, action="store_true", required=True)
    for optional in ("-no-boot-anim", "-no-audio", "-no-metrics", "-read-only"):
        parser.add_argument(optional, action="store_true")
    return parser.parse_args(arguments)


def _run_phone(flags, data, abi):
    from aw_pipeline.simulator import __main__ as phone
    from aw_pipeline.simulator.faults import cold_boot
    from aw_pipeline.simulator.system.properties import BOOT_PROPERTIES

    BOOT_PROPERTIES["ro.product.cpu.abi"] = abi
    if delay_s := os.environ.get("STAND_IN_DELAYS_S"):
        cold_boot.NETWORK_DELAY_S = cold_boot.LATE_ROWS_DELAY_S = (float(delay_s),) * 2
    phone._SLOW_BOOT_S = float(os.environ.get("STAND_IN_BOOT_S", 0.3))
    options = {
        "console_port": flags.port,
        "grpc_port": flags.grpc,
        "data_dir": data,
        "avd_name": flags.avd,
        "seed": os.environ.get("STAND_IN_SEED", 0),
        "faults": os.environ.get("STAND_IN_FAULTS", ""),
        "adb_server_port": os.environ["ANDROID_ADB_SERVER_PORT"],
    }
    words = [f"--{name}={value}" for name, value in options.items()]
    return phone.main([*words, "--factory_fresh", "--grpc_use_token"])


if __name__ == "__main__":
    tool, *arguments = sys.argv[1:]
    sdk = Path(os.environ["ANDROID_HOME"])
    note(sdk, tool=tool, arguments=arguments, at=time.time())
    outcome = {"sdkmanager": sdkmanager, "avdmanager": avdmanager, "emulator": emulator}[tool](
        sdk, arguments
    )
    note(sdk, ended=tool, at=time.time())
    sys.exit(outcome)
