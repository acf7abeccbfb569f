"""Where the store lives, and what kind of file system that is."""

import os
import re
import sys

_NETWORK_KINDS = frozenset(
    {
        *("nfs", "nfs4", "cifs", "smb3", "smbfs", "afs", "afpfs", "webdav", "davfs", "9p"),
        *("ceph", "glusterfs", "lustre", "gpfs", "beegfs", "gfs2", "ocfs2", "vboxsf", "virtiofs"),
        *("sshfs", "rclone", "s3fs", "gcsfuse", "gvfsd-fuse", "ceph-fuse", "macfuse"),
    }
)


def store_path(folder: str | None = None) -> str:
    """The store's file in `folder`, or else in the player's own."""
    folder = data_folder() if folder is None else os.path.expanduser(folder)
    return os.path.join(os.path.abspath(folder), "saves.db")


def data_folder() -> str:
    """`SLIDE2048_HOME`, or else the platform's folder for a user's data."""
    if home := os.environ.get("SLIDE2048_HOME"):
        return os.path.expanduser(home)
    if sys.platform == "linux":
        # Importing platformdirs takes a fifth of the game's start-up, and once it has picked the
        # usual folder there is no need to ask again.
        shared = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
        usual = os.path.join(shared, "slide2048")
        if os.path.isabs(usual) and os.path.isdir(usual):
            return usual
    from platformdirs import user_data_dir

    return user_data_dir("slide2048", appauthor=False)


def on_network(folder: str) -> bool:
    """Whether other machines may share `folder`. `SLIDE2048_NETWORK`, 0 or 1, settles it."""
    if (answer := os.environ.get("SLIDE2048_NETWORK")) in ("0", "1"):
        return answer == "1"
    folder = os.path.realpath(folder)
    if sys.platform == "win32":
        import ctypes

        drive_remote = 4
        drive = os.path.splitdrive(folder)[0] + "\\"
        return bool(ctypes.windll.kernel32.GetDriveTypeW(drive) == drive_remote)
    elif sys.platform == "linux":
        try:
            with open("/proc/self/mounts", "rb") as file:
                return is_network_mount(folder, linux_mounts(os.fsdecode(file.read())))
        except OSError:
            return False
    else:
        # The system disk is local, which spares most players the cost of running `mount`.
        if os.stat(folder).st_dev == os.stat("/var").st_dev:
            return False
        with os.popen("/sbin/mount 2>/dev/null") as output:
            return is_network_mount(folder, bsd_mounts(output.read()))


def linux_mounts(table: str) -> dict[str, str]:
    """The kind of file system at each mount point, from the text of /proc/self/mounts."""
    entries = (line.split(" ") for line in table.split("\n"))
    return {fields[1].replace("\\040", " "): fields[2] for fields in entries if len(fields) > 2}


def bsd_mounts(table: str) -> dict[str, str]:
    """The same from the output of `mount` on macOS and the BSDs."""
    return dict(re.findall(r" on (.+?) (?:\(|type )(\w+)", table))


def is_network_mount(folder: str, mounts: dict[str, str]) -> bool:
    """Whether the innermost of `mounts` that holds `folder` is a network file system."""
    holding = [point for point in mounts if f"{folder}/".startswith(f"{point.rstrip('/')}/")]
    return bool(holding) and mounts[max(holding, key=len)].removeprefix("fuse.") in _NETWORK_KINDS
