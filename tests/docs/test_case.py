"""The printable case: its STL files, and the stand-ins that case.scad has for the parts."""

import json
import math
import shutil
import struct
import subprocess
from collections import Counter
from functools import cache

import pytest

from tests.tiers import ROOT

FOLDER = ROOT / "boards/case"
DISPLAYS = ("0.96", "1.3")
each_display = pytest.mark.parametrize("display", DISPLAYS)
each_part = pytest.mark.parametrize("part", ["shell", "base", "coupon"])
TOUCHING = 0.02  # mm by which two things may overlap, and only rest on each other


def openscad(output, *options, **settings):
    if not shutil.which("openscad"):
        pytest.skip("needs OpenSCAD on PATH: `sudo apt install openscad`, or see openscad.org")
    defines = [f"-D{name}={json.dumps(value)}" for name, value in settings.items()]
    command = ["openscad", "--hardwarnings", "-o", output, *options, *defines, FOLDER / "case.scad"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return output


def read_stl(path):
    records = struct.iter_unpack("<12x9f2x", path.read_bytes()[84:])
    return [(numbers[:3], numbers[3:6], numbers[6:]) for numbers in records]


@cache
def committed(part, display):
    return read_stl(FOLDER / f"{part}-{display}.stl")


def edges(polygon):
    return list(zip(polygon, [*polygon[1:], *polygon[:1]]))


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def normal(triangle):
    """Points outwards, and is as long as the triangle's area."""
    u, v = ([end - start for start, end in zip(triangle[0], corner)] for corner in triangle[1:])
    return [(u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2]) / 2 for i in range(3)]


def moments(mesh):
    """Volume, area and the surface's first moments, none of which depends on the triangulation."""
    areas = [math.hypot(*normal(triangle)) for triangle in mesh]
    volume = sum(dot(triangle[0], normal(triangle)) for triangle in mesh) / 3
    leverage = [
        sum(area * (a[i] + b[i] + c[i]) / 3 for area, (a, b, c) in zip(areas, mesh))
        for i in range(3)
    ]
    return [volume, sum(areas), *leverage]


def needs_support(triangle):
    area = math.hypot(*normal(triangle))
    if -normal(triangle)[2] <= area * math.sin(math.radians(45)) or area < 1e-6:
        return False
    top = max(z for _, _, z in triangle)
    width = 2 * area / max(math.dist(*edge) for edge in edges(triangle))
    is_engraving = top < 0.7 and width < 3.5  # a short bridge, three layers up
    return top > 0.001 and not is_engraving


@each_display
@each_part
def test_a_mesh_is_one_closed_solid(part, display):
    mesh = committed(part, display)
    uses = Counter(edge for triangle in mesh for edge in edges(triangle))
    assert all(count == uses[end, start] == 1 for (start, end), count in uses.items())
    assert moments(mesh)[0] > 1000

    neighbours = {}
    for start, end in uses:
        neighbours.setdefault(start, []).append(end)
    to_visit = [mesh[0][0]]
    while to_visit:
        to_visit += neighbours.pop(to_visit.pop(), [])
    assert not neighbours, "a piece is loose"


@each_display
@each_part
def test_a_mesh_prints_as_it_lies_without_supports(part, display):
    mesh = committed(part, display)
    assert min(z for triangle in mesh for _, _, z in triangle) == pytest.approx(0, abs=0.001)
    assert list(filter(needs_support, mesh)) == []


def test_the_shell_would_need_supports_the_other_way_up():
    assert any(map(needs_support, turned_over(committed("shell", "0.96"), height=26)))


@each_display
@each_part
def test_a_mesh_is_what_the_model_makes(part, display, tmp_path):
    made = openscad(tmp_path / "a.stl", "--export-format=binstl", part=part, display=float(display))
    expected = pytest.approx(moments(read_stl(made)), abs=0.5)
    assert moments(committed(part, display)) == expected, "run `make` in boards/case"


def turned_over(mesh, height):
    return [tuple((-x, y, height - z) for x, y, z in triangle) for triangle in mesh]


def faces(piece, shift):
    """A stand-in as the planes around it. Inside, dot(direction, point) < limit for each."""
    _, _, (x, y), low, high, span = piece
    sides = [span[0], span[1]] * 2 if isinstance(span, list) else [span] * 36
    planes = [((0, 0, 1), high), ((0, 0, -1), -low)]
    for side, across in enumerate(sides):
        angle = math.tau * side / len(sides)
        direction = (math.cos(angle), math.sin(angle), 0)
        planes.append((direction, dot(direction, (x, y, 0)) + across / 2))
    return [(direction, limit + dot(direction, shift) - TOUCHING) for direction, limit in planes]


def enters(polygon, planes):
    """Whether any of it is left, once all that lies outside each plane is cut away."""
    for direction, limit in planes:
        kept = []
        for start, end in edges(polygon):
            before, after = dot(direction, start) - limit, dot(direction, end) - limit
            if before < 0:
                kept.append(start)
            if (before < 0) != (after < 0):
                kept.append([a + (b - a) * before / (before - after) for a, b in zip(start, end)])
        if not kept:
            return False
        polygon = kept
    return True


class Case:
    """The two printed halves, closed around the stand-ins."""

    def __init__(self, display, scratch):
        echo = openscad(scratch / "sizes.echo", part="sizes", display=float(display)).read_text()
        height, self.pieces = json.loads(echo.removeprefix("ECHO:"))
        self.shell = turned_over(committed("shell", display), height)
        self.mesh = self.shell + committed("base", display)

    def named(self, name):
        pieces = [piece for piece in self.pieces if piece[0] == name]
        assert pieces, name
        return pieces

    def collisions(self, name, shift=(0, 0, 0), mesh=None):
        for piece in self.named(name):
            planes = faces(piece, shift)
            if any(enters(triangle, planes) for triangle in mesh or self.mesh):
                yield piece


@pytest.fixture(scope="module", params=DISPLAYS)
def case(request, tmp_path_factory):
    return Case(request.param, tmp_path_factory.mktemp("case"))


@pytest.mark.parametrize("name", ["display", "button", "pico", "plug", "pen", "view", "solder"])
def test_the_case_leaves_room_for(case, name):
    assert list(case.collisions(name)) == []


@pytest.mark.parametrize("name", ["display", "button"])
def test_a_part_collides_if_it_moves_half_a_millimetre_any_way(case, name):
    for axis in range(3):
        for by in (-0.5, 0.5):
            shift = [by * (axis == each) for each in range(3)]
            assert any(case.collisions(name, shift)), shift


@pytest.mark.parametrize("name", ["plug", "pen", "view"])
def test_an_opening_would_be_missed_two_millimetres_away(case, name):
    assert any(case.collisions(name, shift=(0, 2, 0)))


def test_the_parts_clear_each_other(case):
    def bounds(piece):
        _, _, centre, low, high, span = piece
        spans = zip(centre, span if isinstance(span, list) else [span, span])
        return [*((middle - size / 2, middle + size / 2) for middle, size in spans), (low, high)]

    for one in case.named("pico"):
        for other in case.named("display") + case.named("button") + case.named("solder"):
            gaps = [max(a[0] - b[1], b[0] - a[1]) for a, b in zip(bounds(one), bounds(other))]
            assert max(gaps) >= 1, (one, other)


def test_the_pico_goes_straight_into_the_shell(case):
    for lowered in range(2, 18, 2):
        assert list(case.collisions("pico", (0, 0, -lowered), case.shell)) == []
