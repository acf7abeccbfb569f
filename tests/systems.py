"""What the tests run on."""

import ctypes
import sys

WINE = sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version")
