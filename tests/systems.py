"""What the tests run on."""

import ctypes
import sys
import sysconfig
from importlib.util import find_spec

WINDOWS_ON_ARM = sysconfig.get_platform() == "win-arm64"
WINDOWS_CURSES = sys.platform == "win32" and find_spec("_curses") is not None
WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")
