"""The parts of the package's metadata that depend on the build. setup.py reads them."""

import re

EVERYWHERE = [
    "arabic-reshaper>=3",
    "chardet>=7.4.3",
    "numpy>=1.26",
    "platformdirs>=4",
    "tqdm>=4.66",
    "wcwidth>=0.2.13",
]


def dependencies(platform: str, free_threaded: bool) -> list[str]:
    """What a wheel requires. `platform` is as `sysconfig.get_platform()` gives it.

    python-bidi and windows-curses have no wheel for Windows on Arm, nor the latter for
    free-threaded Python. No marker tells those apart: x64 Python on an Arm PC also says ARM64.
    """
    bidi = "python-bidi>=0.6.6"
    curses = "windows-curses>=2.4.1; sys_platform == 'win32' and python_version < '3.15'"
    if not platform.startswith("win"):
        # Tools that lock for every platform read one wheel, so these get the nearest markers.
        not_arm = "platform_machine != 'ARM64'"
        return [*EVERYWHERE, f"{bidi}; {not_arm}", f"{curses} and {not_arm}"]
    if platform == "win-arm64":
        return EVERYWHERE
    return [*EVERYWHERE, bidi] if free_threaded else [*EVERYWHERE, bidi, curses]


def project_urls(repository: str | None, tag: str) -> dict[str, str]:
    """The links beside the package's page."""
    if not repository:
        return {}
    return {"Source": repository, "Changelog": f"{repository}/blob/{tag}/CHANGELOG.md"}


def description(readme: str, repository: str | None, tag: str) -> str:
    """The README for PyPI, where a relative link leads nowhere.

    Links and pictures point into the repository, at the release's tag. With no repository,
    pictures are left out, and a link names its file in the source archive.
    """

    def rewrite(link: re.Match[str]) -> str:
        picture, text, target = link.groups()
        if repository:
            return f"{picture}[{text}]({repository}/{'raw' if picture else 'blob'}/{tag}/{target})"
        return "" if picture else f"{text} (`{target.partition('#')[0]}`)"

    return re.sub(r"(!?)\[([^][]*)\]\((?!https?:|#)([^)]+)\)", rewrite, readme)
