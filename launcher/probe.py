"""Run by each interpreter that is tried, to say what it is."""

import importlib.util
import json
import platform
import re
import sys
import sysconfig

MACHINES = {"amd64": "x86_64", "aarch64": "arm64"}

machine = (sysconfig.get_platform().rpartition("-")[2] if sys.platform == "win32" else platform.machine()).lower()
release = platform.mac_ver()[0] if sys.platform == "darwin" else platform.libc_ver()[1]
is_ordinary = sys.implementation.name == "cpython" and not sysconfig.get_config_var("Py_GIL_DISABLED")
is_64_bit = sys.maxsize > 2**32
answer = {
    "version": "{}.{}".format(*sys.version_info) + ("" if is_ordinary and is_64_bit else " (variante)"),
    "system": [sys.platform, MACHINES.get(machine, machine), [int(part) for part in re.findall(r"\d+", release)]],
    "modules": [name for name in ("pip", "ensurepip") if importlib.util.find_spec(name)],
    "packages": sysconfig.get_path("purelib"),
}
print(json.dumps(answer))
