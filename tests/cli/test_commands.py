"""What each command answers, as JSON, CSV, GeoJSON and text."""

import json
import math
from itertools import pairwise

from harness import Case, lines

ROOM = "#######\n#@.#..#\n#..#..#\n#######\n"
SLIT = lines([[5, -10], [5, -1]], [[5, 0], [5, 10]])


class Commands(Case):
    def setUp(self):
        super().setUp()
        self.write("room.txt", ROOM)
        self.write("slit.geojson", SLIT)

    def test_fov(self):
        cells = [[x, y] for y in range(4) for x in range(4)]
        for cpu in ("", "portable"):
            found = self.json("fov room.txt", env={"SIGHTCAST_CPU": cpu})
            self.assertEqual(found, {"count": 16, "cells": cells})
        self.assertEqual(
            self.text("fov room.txt --no-walls --format csv"), "x,y\n1,1\n2,1\n1,2\n2,2\n"
        )
        self.assertEqual(self.json("fov room.txt --radius 1 --shape square")["count"], 9)
        self.assertEqual(self.json("fov room.txt --rule fan --step 90")["count"], 7)
        self.assertEqual(
            self.text("fov room.txt"),
            "####\n#@.#\n#..#\n####\n16 cells seen from 1,1 (symmetric rule).\n",
        )

    def test_rules_differ_at_a_diagonal_gap(self):
        self.write("gap.txt", "@#\n#.\n")
        self.assertTrue(self.json("los gap.txt --to 1,1")["seen"])
        self.assertFalse(self.json("los gap.txt --to 1,1 --rule solid")["seen"])

    def test_los_gives_the_reasons(self):
        found = self.json("los room.txt --to 5,1 --radius 3")
        self.assertEqual(found.pop("blocked_by"), {"kind": "cell", "cell": [3, 1]})
        self.assertEqual(found, dict(seen=False, in_range=False, in_angle=True, clear=False))
        self.assertIn("#@*X T", self.text("los room.txt --to 5,1"))
        self.assertIn("outside the cone", self.text("los room.txt --to 1,2 --angle 90"))
        self.assertIn("--no-walls", self.text("los room.txt --to 3,1 --no-walls"))

    def test_los_sees_exactly_when_its_three_flags_are_on(self):
        self.write("pillars.txt", "@....\n.#...\n...#.\n")
        for options in "--rule fan --step 20 --radius 4", "--no-walls":
            view = self.json(f"fov pillars.txt {options}")["cells"]
            for cell in ([x, y] for x in range(5) for y in range(3)):
                found = self.json(f"los pillars.txt --to {cell[0]},{cell[1]} {options}")
                flags = found["in_range"] and found["in_angle"] and found["clear"]
                self.assertEqual([found["seen"], flags], [cell in view] * 2, (options, cell))

    def test_sees_says_what_blocks_and_where(self):
        blocker = self.json("sees room.txt --to 5,1.5")["blocked_by"]
        self.assertEqual(blocker, dict(kind="cell", cell=[3, 1], point=[3, 1.5], distance=1.5))
        blocker = self.json("sees slit.geojson --at 0,3 --to 9,3")["blocked_by"]
        self.assertEqual(
            blocker, dict(kind="wall", edge=[[5, 0], [5, 10]], point=[5, 3], distance=5)
        )
        self.assertIn("blocked at 5,3 by a wall", self.text("sees slit.geojson --at 0,3 --to 9,3"))

    def test_sees_off_the_map(self):
        found = self.json("sees room.txt --at -5,-1 --to -9,-1 --angle 90 --radius 4")
        self.assertEqual(found, dict(seen=False, in_range=True, in_angle=False, clear=True))

    def test_a_viewer_in_a_wall_is_told(self):
        for command in ("fov room.txt --at 3,1", "polygon room.txt --at 3.5,1.2"):
            self.assertIn("The viewer is inside the opaque cell 3,1.", self.text(command))
        self.assertNotIn("inside", self.text("polygon room.txt --at 3,1.2"))

    def test_a_body_shows_through_a_slit(self):
        found = self.json("sees slit.geojson --at 0,0 --to 10,0 --body 5")
        self.assertTrue(found["seen"])
        self.assertAlmostEqual(found["fraction"], math.atan(1 / 5) / (math.pi / 3))
        found = self.json("sees slit.geojson --at 0,5 --to 10,5 --body 1")
        self.assertEqual((found["seen"], found["fraction"]), (False, 0))

    def test_polygon(self):
        found = self.json("polygon room.txt")
        self.assertAlmostEqual(found["area"], 4)
        self.assertLessEqual({(1, 1), (3, 1), (3, 3), (1, 3)}, set(map(tuple, found["points"])))
        rows = self.text("polygon room.txt --format csv").split()
        self.assertEqual([list(map(float, row.split(","))) for row in rows[1:]], found["points"])

    def test_a_vast_area_is_still_json(self):
        self.assertIsNone(self.json("polygon slit.geojson --at 0,0 --radius 1e300")["area"])

    def test_geojson_reads_back(self):
        self.call("polygon room.txt -o seen.geojson")
        feature = json.loads(self.read("seen.geojson"))
        (ring,) = feature["geometry"]["coordinates"]
        self.assertEqual(ring[0], ring[-1])
        self.assertAlmostEqual(sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise(ring)), 8)
        self.assertAlmostEqual(self.json("polygon seen.geojson --at 2,2")["area"], 4)
        for command, geometry in {
            "sees room.txt --to 0.1,1e-7": ("LineString", [[1.5, 1.5], [0.1, 1e-7]]),
            "fov room.txt --radius 0": ("MultiPoint", [[1.5, 1.5]]),
        }.items():
            feature = json.loads(self.text(command + " --format geojson"))
            self.assertEqual(tuple(feature["geometry"].values()), geometry)

    def test_exposure(self):
        self.write("row.txt", "...#.\n")
        for threads in (1, 3):
            counts = self.json(f"exposure row.txt --threads {threads}")["counts"]
            self.assertEqual(counts, [[3, 3, 3, 0, 1]])
        self.assertEqual(self.text("exposure row.txt --radius 1 --format csv"), "2,3,2,0,1\n")
        self.assertTrue(self.text("exposure row.txt").startswith(" 3 3 3 # 1\n"))
        self.assertIn("0 clear cells", self.text("exposure -", stdin="##"))

    def test_cells_among_thin_walls(self):
        self.write("t.geojson", lines([[-2, -2], [4, -2]], [[0, -2], [0, 0]]))
        self.assertEqual(self.json("fov t.geojson --cell 2 --at -1,-1")["cells"], [[-1, -1]])
        self.assertFalse(self.json("los t.geojson --cell 2 --at -1,-1 --to 1,-1")["seen"])
        found = self.json("exposure t.geojson --cell 2")
        self.assertEqual(found, {"first_cell": [-1, -1], "counts": [[1, 2, 2]]})
        self.assertIn("|.", self.text("fov t.geojson --cell 2 --at 1,-1"))

    def test_info(self):
        found = self.json("info room.txt")
        self.assertEqual((found["width"], found["height"], found["opaque"]), (7, 4, 20))
        self.assertEqual(self.json("info slit.geojson")["walls"], 2)
        self.assertIn("7 x 4", self.text("info room.txt"))
