"""Levels and games of a given size. Each function writes into a folder, and returns a command to run there."""

import base64
import math
import random
import struct
from collections.abc import Iterable
from pathlib import Path


def save(folder: Path, name: str, rows: Iterable[Iterable[str]]) -> None:
    (folder / name).write_text("".join("".join(row) + "\n" for row in rows))


def tmx(rows: list[list[str]], objects: str) -> str:
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    ids = ",".join("1" if sign == "#" else "0" for row in rows for sign in row)
    ground = f'<layer name="Ground" {size}><data encoding="csv">{ids}</data></layer>'
    return f'<map {size} tilewidth="16" tileheight="16">{ground}<objectgroup name="Things">{objects}</objectgroup></map>'


def bare(width: int, height: int) -> list[list[str]]:
    return [["." if y + 1 < height else "#"] * width for y in range(height)]


def ledges(width: int, height: int, seed: int) -> list[list[str]]:
    """A floor, and above it ledges of three tiles in every third row."""
    rows, dice = bare(width, height), random.Random(seed)
    for _ in range(width * height // 30):
        x, y = dice.randrange(width - 3), dice.randrange(height - 4, 2, -3)
        rows[y][x : x + 3] = "###"
    return rows


def doors(folder: Path, count: int) -> str:
    save(folder, "a.txt", ["S" + ".a..." * count + "G", "#" + "###.." * count + "#"])
    return "maze-platforms --check --door a a.txt"


def lift(folder: Path, height: int) -> str:
    save(folder, "a.txt", [".......G", "....M###", *["....M..."] * height, "S...M...", "########"])
    return "maze-platforms --check --lift M a.txt"


def two_ladders(folder: Path, height: int) -> str:
    save(folder, "a.txt", [".......G", ".H..H###", *[".H..H..."] * height, "SH..H...", "########"])
    return "maze-platforms --check a.txt"


def jumps_png(folder: Path, width: int) -> str:
    save(folder, "a.txt", ledges(width, 15, 1))
    return "maze-platforms a.txt -o a.png"


def names(folder: Path, count: int) -> str:
    kinds = ["coin", "wall", "spike", "thing"]
    box = 'x="16" y="16" width="16" height="16"'
    objects = (f'<object name="{kinds[n % 4]}{n}" type="c{n}" {box}><properties><property name="p{n}" value="true"/></properties></object>' for n in range(count))
    (folder / "a.tmx").write_text(tmx(bare(20, 10), "".join(objects)))
    return "maze-convert --to game a.tmx"


def polygon(folder: Path, count: int) -> str:
    points = " ".join(f"{4 * n},{-8 - 8 * math.sin(n / 9):.2f}" for n in range(count))
    hill = f'<object name="Wall" x="0" y="128"><polygon points="{points} {4 * count},16 0,16"/></object>'
    (folder / "a.tmx").write_text(tmx(bare(count // 4 + 1, 10), hill))
    return "maze-convert --to tiles a.tmx"


def accepted(folder: Path, count: int) -> str:
    save(folder, "a.txt", ["S.G#" + "c#" * count, "#" * (4 + 2 * count)])
    places = [f"a.txt {4 + 2 * n},0" for n in range(count)]
    rules = ", ".join(f'{{ name = "{sign}", is = "{meaning}" }}' for sign, meaning in zip("SG#c", ["start", "goal", "solid", "item"]))
    (folder / "game.toml").write_text(f"check.accept = {places}\nmap.edges.top = 'solid'\nrule = [{rules}]\n")
    return "maze-platforms --check --game game.toml a.txt"


def too_much_cover(folder: Path, count: int) -> str:
    (folder / "a.tmx").write_text(tmx(bare(1000, 500), '<object name="Wall" x="0" y="0" width="16000" height="7000"/>' * count))
    return "! maze-walls a.tmx 2>&1"


def with_a_pit(folder: Path, gap: int) -> None:
    """A level of 200x15 in which the way to the goal leads over a pit."""
    rows = ledges(200, 15, 1)
    for row in rows:
        row[140 : 160 + gap] = "." * (20 + gap)
    rows[14][140:150] = rows[14][150 + gap : 160 + gap] = "#" * 10
    rows[13][0], rows[13][-1] = "S", "G"
    save(folder, "a.txt", rows)


GAME = """levels = ["*.tmx"]
first = "0"
rule = [
  { class = "player", is = "start" },
  { class = "crown", is = "goal", needs = { coin = "all" } },
  { class = "coin", is = "item" },
  { class = "key", is = "item", kind = "key {name}" },
  { class = "gate", is = "solid", until = "key {name}" },
  { class = "ability0", is = "item", gives = { air-jumps = 1 } },
  { class = "ability1", is = "item", gives = { wall-jump = 1 } },
  { class = "ability2", is = "item", gives = { dash = 3 } },
  { class = "door", is = "exit", level = "{level}", at = "{to}" },
  { layer = "Ground", is = "solid" },
]
"""


def game(folder: Path, count: int) -> str:
    """A chain of levels of 200x30 with doors both ways, 12 keys, 3 abilities, and 200 coins for each 60 levels."""

    def thing(kind: str, x: int, name: object = "", height: int = 1, **properties: object) -> str:
        inner = "".join(f'<property name="{key}" value="{value}"/>' for key, value in properties.items())
        box = f'x="{16 * x}" y="{16 * (29 - height)}" width="16" height="{16 * height}"'
        return f'<object type="{kind}" name="{name}" {box}><properties>{inner}</properties></object>'

    things: list[list[str]] = [[] for _ in range(count)]
    things[0].append(thing("player", 2))
    things[-1].append(thing("crown", 198))
    for n in range(count - 1):
        things[n].append(thing("door", 198, "east", level=n + 1, to="west"))
        things[n + 1].append(thing("door", 1, "west", level=n, to="east"))
    for n in range(12):
        things[n * count // 12].append(thing("key", 100, n))
        things[n * count // 12 + count // 20].append(thing("gate", 190, n, height=28))
    for n in range(3):
        things[(n + 1) * count // 4].append(thing(f"ability{n}", 90))
    for n in range(count * 200 // 60):
        things[n % count].append(thing("coin", 20 + 40 * (n // count)))
    for n, own in enumerate(things):
        rows = ledges(200, 30, n)
        rows[0] = ["#"] * 200
        (folder / f"{n}.tmx").write_text(tmx(rows, "".join(own)))
    (folder / "game.toml").write_text(GAME)
    return "maze-game"


def godot_project(folder: Path, kinds: int = 5) -> None:
    """Its tile 0 is a block, and the others are ramps that face each way in turn."""
    corners = ["-8, -8", "8, -8", "8, 8", "-8, 8"]
    rings = [corners] + [corners[: nth % 4] + corners[nth % 4 + 1 :] for nth in range(kinds - 1)]
    tiles = (f"{x}:0/0/physics_layer_0/polygon_0/points = PackedVector2Array({', '.join(ring)})\n" for x, ring in enumerate(rings))
    atlas = '[sub_resource type="TileSetAtlasSource" id="a"]\n' + "".join(tiles)
    own = '[resource]\nphysics_layer_0/collision_layer = 1\nsources/0 = SubResource("a")\n'
    (folder / "tiles.tres").write_text(f'[gd_resource type="TileSet" format=3]\n{atlas}{own}')
    (folder / "project.godot").write_text("")


def random_cells(count: int, kinds: range) -> bytes:
    """Two thirds of a square, in no order, as Godot saves them."""
    dice = random.Random(1)
    side = math.isqrt(count * 3 // 2)
    places = dice.sample(range(side * side), count)
    return b"".join(struct.pack("<6H", own % side, own // side, 0, dice.choice(kinds), 0, 0) for own in places)


def save_scene(path: Path, cells: bytes, is_old: bool = False) -> None:
    if is_old:
        kind, data = "TileMap", f"layer_0/tile_data = PackedInt32Array{struct.unpack(f'<{len(cells) // 4}i', cells)}"
    else:
        kind, data = "TileMapLayer", f'tile_map_data = PackedByteArray("{base64.b64encode(bytes(2) + cells).decode()}")'
    heading = '[gd_scene format=4]\n[ext_resource type="TileSet" path="res://tiles.tres" id="t"]\n'
    path.write_text(f'{heading}[node name="A" type="{kind}"]\ntile_set = ExtResource("t")\n{data}\n')


def scene(folder: Path, count: int, is_old: bool = False) -> str:
    godot_project(folder)
    save_scene(folder / "a.tscn", random_cells(count, range(1)), is_old)
    return "maze-check a.tscn"


def old_scene(folder: Path, count: int) -> str:
    return scene(folder, count, is_old=True)


def shared_tile_set(folder: Path, count: int) -> str:
    godot_project(folder, 60_000)
    for nth in range(count):
        save_scene(folder / f"{nth}.tscn", random_cells(100, range(1)))
    return "maze-check *.tscn"


def slopes(folder: Path, count: int) -> str:
    godot_project(folder)
    save_scene(folder / "a.tscn", random_cells(count, range(1, 5)))
    return "maze-walls --pixels a.tscn"
