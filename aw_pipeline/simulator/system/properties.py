"""The system properties of the image that the phone imitates."""

from aw_pipeline.simulator.system.display import DENSITY_DPI

# Results record its number as `device_version`. Raise it when a change can change scores.
_BUILD_ID = "SIM2"
_PRODUCT = "aw_pipeline/aw_simulator/aw_simulator"

BOOT_PROPERTIES = {
    "dev.bootcomplete": "1",
    "init.svc.bootanim": "stopped",
    "persist.sys.locale": "en-US",
    "qemu.sf.lcd_density": str(DENSITY_DPI),
    "ro.boot.qemu": "1",
    "ro.build.characteristics": "emulator",
    "ro.build.display.id": f"aw_simulator-userdebug 13 {_BUILD_ID} dev-keys",
    "ro.build.fingerprint": f"{_PRODUCT}:13/{_BUILD_ID}/1:userdebug/dev-keys",
    "ro.build.id": _BUILD_ID,
    "ro.build.type": "userdebug",
    "ro.build.version.release": "13",
    "ro.build.version.sdk": "33",
    "ro.debuggable": "1",
    "ro.hardware": "aw_simulator",  # an emulator says "ranchu"; clients tell the two apart by this
    "ro.kernel.qemu": "1",
    "ro.product.cpu.abi": "x86_64",
    "ro.product.cpu.abilist": "x86_64",
    "ro.product.device": "aw_simulator",
    "ro.product.locale": "en-US",
    "ro.product.manufacturer": "aw_pipeline",
    "ro.product.model": "sdk_gphone64_x86_64",
    "ro.product.name": "aw_simulator",
    "sys.boot_completed": "1",
}
