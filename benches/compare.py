"""Times the tools beside their peers and prints Markdown tables. Start it with benches/run."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import rasterio.features

import made_levels

WORK = Path(sys.argv[1]).resolve()
ALGORITHMS = "backtracker binary-tree sidewinder aldous-broder wilson houston hunt-and-kill kruskal prim simple-prim true-prim growing-tree eller division".split()
# Our name for each of knossos's algorithms, and its own.
KNOSSOS = {
    "binary-tree": "binary-tree",
    "sidewinder": "sidewinder",
    "division": "recursive-division",
    "eller": "eller",
    "backtracker": "recursive-backtracking",
    "growing-tree --pick newest": "growing-tree --growing-method=newest",
    "hunt-and-kill": "hunt-and-kill",
    "prim": "prim",
    "kruskal": "kruskal",
    "aldous-broder": "aldous-broder",
}


def shell(command: str) -> None:
    subprocess.run(["bash", "-o", "pipefail", "-c", command], stdout=subprocess.DEVNULL, check=True)


def fastest(work: Callable[[], object], seconds: float = 1.5) -> float:
    """The fastest of the runs that start within some seconds."""
    times: list[float] = []
    while sum(times) < seconds:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def timed(command: str) -> float:
    return fastest(lambda: shell(command))


def peak_bytes(command: str) -> int:
    """The peak resident memory of the process that is marked with @."""
    report = WORK / "peak"
    shell(command.replace("@", f"/usr/bin/time -f %M -o {report} "))
    return 1024 * int(report.read_text().split()[-1])


def generated(name: str, command: str) -> Path:
    path = WORK / name
    shell(f"{command} > {path}")
    return path


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*names: str) -> None:
    row(*names)
    row("---", *["--:"] * (len(names) - 1))


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.0f} ms"


def draw() -> None:
    maze = generated("draw.maze", "maze-gen 3000x3000 -s 1")
    ours, wc = timed(f"exec maze-draw {maze}"), timed(f"LC_ALL=C exec wc -w {maze}")
    header("Work", "maze-draw", "wc -w", "Share of its time")
    row("3000x3000", ms(ours), ms(wc), f"{ours / wc:.2f}")


def aside() -> None:
    """One step off the fastest path, beside that path."""
    plain = generated("plain.maze", "maze-gen 2000x2000 -s 1")
    solved, small = generated("solved.maze", f"maze-solve {plain}"), generated("small.maze", "maze-gen 10x10 -n 40000 -s 1")
    pairs = [("Drawing it solved", "maze-draw", solved), ("Drawing 40,000 mazes of 10x10", "maze-draw", small), ("Converting those to `hex`", "maze-convert --to hex", small)]
    pairs += [(f"Checking its `{style}` drawing", "maze-check --perfect", generated(f"{style}.txt", f"maze-draw --style {style} {plain}")) for style in ("ascii", "light")]
    header("Work", "Time", "The plain 2000x2000 maze", "Times as long")
    for name, tool, path in pairs:
        other, usual = timed(f"exec {tool} {path}"), timed(f"exec {tool} {plain}")
        row(name, ms(other), ms(usual), f"{other / usual:.1f}")


def gen() -> None:
    header("Algorithm", "mazekit", "knossos", "Times faster")
    for name, theirs in KNOSSOS.items():
        ours = timed(f"maze-gen 1000x1000 -s 1 -a {name} | maze-draw --style ascii")
        command = f"exec timeout 30 knossos generate -W 1000 -H 1000 --seed 1 -A {theirs} ascii --output-type=broad -O /dev/null 2>&1"
        try:
            peer = timed(command)
            row(name, ms(ours), ms(peer), f"{peer / ours:.1f}")
        except subprocess.CalledProcessError as failure:
            row(name, ms(ours), "over 30 s" if failure.returncode == 124 else "crashes", "")
    row("a maze of one cell", ms(timed("maze-gen 1x1 | maze-draw --style ascii")), "", "")


def tile_maps(side: int) -> dict[str, np.ndarray]:
    text = generated("walls.txt", f"maze-gen {side // 2}x{side // 2} -s 1 | maze-convert --to tiles").read_bytes()
    noise = np.random.default_rng(1).random((side, side), dtype=np.float32)
    return {
        "maze": np.frombuffer(text, np.uint8).reshape(side, side + 1)[:, :-1] == ord("#"),
        "noise": noise < 0.5,
        "caves": cv2.GaussianBlur(noise, (0, 0), 3) < 0.5,
    }


def walls() -> None:
    cv2.setNumThreads(1)
    header("Map", "OpenCV", "`Walls::find`", "Times faster", "`--no-outlines`", "Times faster", "rasterio", "Outlines", "Times faster")
    for side in (2001, 4001):
        for name, solid in tile_maps(side).items():
            image, path = solid.astype(np.uint8), WORK / "walls.txt"
            lines = np.pad(np.where(solid, ord("#"), ord(".")), ((0, 0), (0, 1)), constant_values=ord("\n"))
            path.write_bytes(lines.astype(np.uint8).tobytes())
            boxes, outlines = timed(f"exec maze-walls --no-outlines {path}"), timed(f"exec maze-walls {path}")
            opencv = fastest(lambda: cv2.connectedComponentsWithStats(image, connectivity=4))
            gdal = fastest(lambda: sum(1 for _ in rasterio.features.shapes(image, mask=solid, connectivity=4)))
            labels = float(subprocess.check_output(["cargo", "bench", "--quiet", "--locked", "--bench", "walls", "--", path]))
            row(f"{side} {name}", ms(opencv), ms(labels), f"{opencv / labels:.1f}", ms(boxes), f"{opencv / boxes:.1f}", ms(gdal), ms(outlines), f"{gdal / outlines:.1f}")


def memory() -> None:
    header("Command", "Peak")
    tall = "maze-gen 500x200000 -a eller -s 1"
    for name, command in [(tall, f"@{tall}"), ("... into maze-draw", f"{tall} | @maze-draw"), ("... into maze-check", f"{tall} | @maze-check")]:
        row(f"`{name}`", f"{peak_bytes(command) / 2**20:.1f} MiB")
    square = generated("square.maze", "maze-gen 6000x6000 -s 1")
    hexagons = generated("hex.maze", "maze-gen --shape hex 6000x6000 -s 1")
    header("Command", "Squares", "Hexagons")
    for command in ("maze-gen 6000x6000 -s 1", "maze-gen 6000x6000 -s 1 -a kruskal"):
        row(f"`{command}`", *(f"{peak_bytes(f'@{command} --shape {shape}') / 36e6:.1f}" for shape in ("square", "hex")))
    for command in ("maze-check --perfect", "maze-solve", "maze-stats"):
        row(f"`{command}`", *(f"{peak_bytes(f'@{command} {maze}') / 36e6:.1f}" for maze in (square, hexagons)))
    for command in ("maze-check --identify", "maze-walls"):
        row(f"`{command}`", f"{peak_bytes(f'@{command} {square}') / 36e6:.1f}", "")


def growth() -> None:
    header("Tool", "Time", "Memory", "Time for 100,000 mazes of 10x10, to one of 10 million cells")
    sizes = ["1000x1000", "3162x3162", "10x10 -n 100000"]
    inputs = [generated(f"growth{n}.maze", f"maze-gen {size} -s 1") for n, size in enumerate(sizes)]
    tools = ["maze-check --perfect", "maze-stats", "maze-solve", "maze-draw", "maze-convert --to hex", "maze-walls", "maze-platforms"]
    tools += ["maze-draw --format svg", "maze-draw --format png --cell-size 4"]
    jobs = {f"maze-gen -a {name}": [f"maze-gen {size} -s 1 -a {name}" for size in sizes] for name in ALGORITHMS}
    jobs |= {tool: [f"{tool} {path}" for path in inputs[: 2 if "--format" in tool else 3]] for tool in tools}
    jobs["maze-floor"] = [f"maze-floor --level {path} 5,5" for path in inputs[:2]]
    for name, commands in jobs.items():
        small, large, *batch = map(timed, commands)
        peaks = [peak_bytes(f"@{command}") for command in commands[:2]]
        row(f"`{name}`", f"{large / small:.1f}", f"{peaks[1] / peaks[0]:.1f}", "".join(f"{seconds / large:.1f}" for seconds in batch))


def empty_folder() -> Path:
    folder = WORK / "levels"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def tenfold(*jobs: tuple[str, Callable[[Path, int], str], int]) -> None:
    """Each job is a name, what makes its files and gives its command, and a size."""
    header("Work", "Time", "Ten times as much", "Times as long")
    for name, make, size in jobs:
        less, more = (timed(f"cd {(folder := empty_folder())}; {make(folder, own)} 2>&1") for own in (size, 10 * size))
        row(name, ms(less), ms(more), f"{more / less:.1f}")


def cliffs() -> None:
    """The parts of a level whose cost could grow with their square."""
    tenfold(
        ("60 doors of one character", made_levels.doors, 60),
        ("A lift 300 tiles tall", made_levels.lift, 300),
        ("Two ladders 300 tiles tall", made_levels.two_ladders, 300),
        ("A PNG of the jumps of a level 600 tiles long", made_levels.jumps_png, 600),
        ("A draft of a level with 500 names", made_levels.names, 500),
        ("A polygon of 1,000 points", made_levels.polygon, 1000),
        ("1,000 accepted findings", made_levels.accepted, 1000),
        ("Refusing 2,000 objects that cover too much", made_levels.too_much_cover, 2000),
    )


def advice() -> None:
    header("Level of 200x15", "`--check`", "`--slack`, in checks", "`--suggest`")
    for name, gap in (("with a pit that can be jumped", 5), ("with one a tile too wide", 7), ("with one that no tile mends", 16)):
        made_levels.with_a_pit(folder := empty_folder(), gap)
        check, slack, suggest = (timed(f"maze-platforms {flag} {folder}/a.txt || test $? = 1") for flag in ("--check", "--slack", "--suggest"))
        row(name, ms(check), f"{slack / check:.1f}", ms(suggest))


def games() -> None:
    header("Levels of 200x30", "Time", "Peak", "Times as long")
    times = []
    for count in (60, 600):
        command = f"cd {(folder := empty_folder())}; @{made_levels.game(folder, count)}"
        times.append(timed(command.replace("@", "")))
        row(count, ms(times[-1]), f"{peak_bytes(command) / 1e6:.0f} MB", f"{times[-1] / times[0]:.1f}")


def scenes() -> None:
    """Godot scenes, and the colliders of sloped tiles."""
    tenfold(
        ("Reading a Godot scene of 100,000 cells", made_levels.scene, 100_000),
        ("The same, as the older TileMap", made_levels.old_scene, 100_000),
        ("Reading 10 scenes that share a tile set of 5 MB", made_levels.shared_tile_set, 10),
        ("The union of 100,000 sloped tiles", made_levels.slopes, 100_000),
        ("The same, with convex pieces", lambda folder, count: made_levels.slopes(folder, count) + " --convex", 100_000),
    )


def club() -> None:
    """Six members with twelve exercises each, as files of 100 drawings."""
    exercises = [name for name in ALGORITHMS if name not in ("houston", "prim")]
    for member in range(6):
        (WORK / f"club/{member}").mkdir(parents=True, exist_ok=True)
        for nth, name in enumerate(exercises):
            generated(f"club/{member}/{name}.txt", f"maze-gen 20x20 -n 100 -a {name} -s {100 * (12 * member + nth)} | maze-draw --style ascii")
    header("Work", "Time", "Times that of checking only that they are perfect")
    marking = timed(f"maze-club {WORK}/club/*")
    row("72 exercises of 100 mazes of 20x20", ms(marking), f"{marking / timed(f'maze-check --perfect {WORK}/club/*/*'):.1f}")


def diff() -> None:
    """Two mazes of 3000x3000, beside reading both."""
    old = generated("old.maze", "maze-gen 3000x3000 -s 1")
    header("The new maze", "maze-diff", "Reading both", "Times as long")
    for name, command in (
        ("the same", f"cat {old}"),
        ("with a few walls gone", "maze-gen 3000x3000 -s 1 --braid 0.00001"),
        ("with 900,000 walls gone", "maze-gen 3000x3000 -s 1 --braid 1"),
        ("another", "maze-gen 3000x3000 -s 2"),
        ("the old one, transposed", f"maze-convert --to links --transpose --bits wsen {old}"),
    ):
        new = generated("new.maze", command)
        # The size is the cheapest claim for which a maze is held whole.
        ours, reading = timed(f"maze-diff {old} {new} || test $? = 1"), timed(f"maze-check --size 3000x3000 {old} {new}")
        row(name, ms(ours), ms(reading), f"{ours / reading:.2f}")


def alarms() -> None:
    """How often --algorithm rejects mazes of the algorithm itself, each time with other seeds."""
    header("Input", "Trials", "False alarms")
    algorithms = "binary-tree sidewinder wilson hunt-and-kill backtracker kruskal prim simple-prim true-prim growing-tree eller division"
    for size, count, rounds in [("4x4", 1, 400), ("10x10", 1, 400), ("5x5", 20, 300), ("20x20", 10, 150), ("20x20", 100, 50)]:
        trials = [(name, seed * count) for name in algorithms.split() for seed in range(rounds)]
        failed = sum(os.system(f"maze-gen {size} -a {name} -n {count} -s {seed} | maze-check -q -a {name} 2> /dev/null") == 1 << 8 for name, seed in trials)
        row(f"{count} of {size}", len(trials), failed)


def cargo_bench(name: str) -> Callable[[], object]:
    return lambda: subprocess.run(["cargo", "bench", "--quiet", "--locked", "--bench", name], check=True)


SECTIONS: dict[str, Callable[[], object]] = {
    **{section.__name__: section for section in (draw, aside, gen, club, diff, walls, memory, growth, cliffs, advice, games, scenes)},
    "platforms": cargo_bench("platforms"),
    "levels": cargo_bench("levels"),
    "generators": cargo_bench("generators"),
    "shapes": cargo_bench("shapes"),
    "pictures": cargo_bench("pictures"),
    "ldtk": cargo_bench("ldtk"),
    "floors": cargo_bench("floors"),
    "alarms": alarms,
}

for section in sys.argv[2:] or SECTIONS:
    print(f"\n## {section}\n", flush=True)
    SECTIONS[section]()
