"""Usage: archive.py WHEEL

Writes an archive beside a wheel for this machine, with its tools, their man pages and their completions.
"""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
# What each shell calls the file that completes a tool.
COMPLETIONS = {"bash": "{}", "zsh": "_{}", "fish": "{}.fish"}


def unpack_programs(wheel: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    with zipfile.ZipFile(wheel) as packed:
        for name in packed.namelist():
            if ".data/scripts/" in name:
                program = folder / Path(name).name
                program.write_bytes(packed.read(name))
                program.chmod(0o755)


def write_completions(programs: Path, folder: Path) -> None:
    for shell, pattern in COMPLETIONS.items():
        (folder / shell).mkdir(parents=True)
        for tool in programs.glob("maze-*"):
            text = subprocess.run([tool, "--generate", shell], stdout=subprocess.PIPE, check=True).stdout
            (folder / shell / pattern.format(tool.stem)).write_bytes(text)


def main(wheel: Path) -> None:
    project, version, *_, platform = wheel.stem.split("-")
    name = f"{project}-{version}-{platform.split('.')[0]}"
    with tempfile.TemporaryDirectory() as work:
        root = Path(work, name)
        unpack_programs(wheel, root / "bin")
        write_completions(root / "bin", root / "completions")
        for page in (PROJECT / "man").iterdir():
            section = root / f"man/man{page.suffix[1:]}"
            section.mkdir(parents=True, exist_ok=True)
            shutil.copy(page, section)
        for text in ("README.md", "CHANGELOG.md", "LICENSE"):
            shutil.copy(PROJECT / text, root)
        kind = "zip" if platform.startswith("win") else "gztar"
        print(shutil.make_archive(str(wheel.resolve().with_name(name)), kind, work, name))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
