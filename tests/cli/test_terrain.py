"""Terrain layers: their files, the answers over them, and how they are shown."""

import signal
import struct

from harness import Case, lines, png, png_chunk

ESRI = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n"


class Files(Case):
    def heights(self, content, name="g.csv", options=""):
        """The least and the most of a layer of 3 x 2 cells."""
        facts = self.json(f"info --ground {self.write(name, content)} {options}")
        self.assertEqual((facts["width"], facts["height"]), (3, 2), content)
        return facts["ground"]["least"], facts["ground"]["most"]

    def test_csv_as_spreadsheets_save_it(self):
        for content in (
            "0,1.5,0\n  \n0,0,-2",
            "0;1.5;1.125\n0;0;-2",
            "\ufeff0,1.5,0\r\n0,0,-2\r\n,,\r\n\r\n",
            "0,1.5,0,,\r\r\n0,0,-2,,\r\r\n",
            "0;1,5;0\r0;0;-2\r",
            "sep=|\n0|1.5|0\n0|0|-2\n",
            "0\t1,5\t0\n0\t0\t-2\n",
            '"0","1,5", "0"\n0, 0 ,\t-2\n',
            "  0  1.5e0 0\n  0  0    -2 \n",
            "0,25;1,500;0\n0;0;-2\n",
        ):
            self.assertEqual(self.heights(content), (-2, 1.5), content)

    def test_esri_grids(self):
        for content in (ESRI + "0 1.5 0\n0 0 -2\n", ESRI.upper() + "0 1.5\r\n0 0\r\n0 -2"):
            self.assertEqual(self.heights(content, "g.txt"), (-2, 1.5))
        self.refused("info -", 1, "--ground", stdin=ESRI)

    def test_images_give_their_gray_levels(self):
        deep = [struct.pack(">3H", 300, 300, 300), struct.pack(">3H", 300, 40000, 300)]
        palette = png_chunk(b"PLTE", bytes([7] * 3 + [200] * 3))
        for content, expected in (
            (b"P5 3 2 65535\n" + b"".join(deep), (300, 40000)),
            ("P2 3 2 99\n1 2 3 4 5 6\n", (1, 6)),
            (png(3, 2, 16, 0, deep), (300, 40000)),
            (png(3, 2, 8, 0, [[1, 2, 3], [4, 5, 255]]), (1, 255)),
            (png(3, 2, 4, 0, [[0x12, 0x30], [0x45, 0xE0]]), (1, 14)),
            (png(3, 2, 8, 2, [[9] * 9, [11] * 9]), (9, 11)),
            (png(3, 2, 1, 3, [[0], [0x80]], palette), (7, 200)),
        ):
            self.assertEqual(self.heights(content, "g"), expected)
        self.assertEqual(self.heights("P2 3 2 9 1 2 3 4 5 6", "g", "--height-scale .5"), (0.5, 3))
        facts = self.json("info --ground g --haze g --haze-scale 0.25")
        self.assertEqual(facts["haze"], {"least": 0.25, "most": 1.5})
        self.refused("info --ground g --haze g", 1, "g: pixel 2,0 is 3", "--haze-scale")

    def test_cells_without_data_are_refused_or_filled(self):
        see_through = png_chunk(b"tRNS", b"\0\0")
        for content, place in (
            ("1,1,1\n1,,1\n", "line 2, column 3: cell 1,1"),
            ("1,1,1\n1,1,NaN\n", "line 2, column 5: cell 2,1"),
            (ESRI + "1 1 1\n-9999 1 1\n", "line 7, column 1: cell 0,1"),
            (ESRI + "NODATA_value 0\n1 0 1\n1 1 1\n", "line 7, column 3: cell 1,0"),
            (ESRI + "NODATA_value nan\nnan 1 1\n1 1 1\n", "line 7, column 1: cell 0,0"),
            (png(3, 2, 8, 0, [[1, 1, 1], [1, 0, 1]], see_through), "pixel 1,1"),
        ):
            self.assertEqual(self.heights(content, "g", "--no-data 4"), (1, 4))
            self.refused("info --ground g", 1, f"g: {place} has no data", "--no-data")

    def test_empty_last_rows_and_columns_count_where_the_map_has_them(self):
        self.write("c.csv", "2,,,\n,,,\n,,,\n")
        facts = self.json("info - --cover c.csv --no-data 0", stdin="...\n...")
        self.assertEqual(facts["cover"], {"least": 0, "most": 2})

    def test_faults_name_the_file_and_the_place(self):
        self.write("m.txt", "...\n...\n")
        for content, words in (
            ("", "the file is empty"),
            (" \n", "the file holds no numbers"),
            ("1,1\n1,1\n", "the layer has 2 x 2 cells, but m.txt has 3 x 2"),
            ("1,1,1\n1,1\n", "line 2, column 4: this row ends after 2 of the 3"),
            ("a,b,c\n1,1,1\n1,1,1\n", 'line 1, column 1: expected a number, not "a"'),
            ("1,1,1\n1,2 m,1\n", 'line 2, column 3: expected a number, not "2 m"'),
            ("1,1,1\n1,inf,1\n", 'line 2, column 3: expected a number, not "inf"'),
            ("1,1,1\n1,-1,1\n", "line 2, column 3: cell 1,1 is -1, but cover must be"),
            ("1,1,1\n1,1,2e6\n", "line 2, column 5: cell 2,1 is 2000000"),
            ("1;1,500;1\n1;1;1\n", "line 1, column 3: this could be a decimal comma or"),
            ("1;1.500;1\n1;1;1\n", "line 1, column 3: between semicolons, this could be"),
            ("1;1,5;1\n1.500;1;1\n", "line 1, column 3: this number has a decimal comma"),
            ("1,1,1\n1,1,1\n".encode("utf-16-le"), "a layer must be"),
            (ESRI + "1 1 1\n1 1\n", "line 8, column 1: the file ends after 5 of its 6"),
            (ESRI + "1 1 1\n1 1 1 1\n", "line 7, column 7: there is more data"),
            (ESRI + "1 1,5 1\n1 1 1\n", "line 6, column 3: expected a number with no decimal"),
            ("ncols 3\n1 1 1\n", "line 2, column 1: the header must give nrows"),
            (png(3, 2, 8, 2, [[0] * 9, [0] * 8 + [1]]), "pixel 2,1 has a colour"),
        ):
            self.refused(f"info m.txt --cover {self.write('c', content)}", 1, f"c: {words}")
        self.refused("info m.txt --haze missing.csv", 1, "missing.csv: No such file")

    def test_bad_options(self):
        self.write("g.csv", "0,0\n")
        self.write("w.geojson", lines([[0, 0], [4, 4]]))
        for option in ("eye inf", "target nan", "acuity 0", "acuity 1001", "haze-height -1"):
            self.refused(f"fov --ground g.csv --at 0,0 --{option}", 1, f"--{option}:")
        for option in ("wall-height 2e6", "height-scale 0", "haze-scale -1", "no-data nan"):
            self.refused(f"info --ground g.csv --{option}", 1, f"--{option}:")
        self.refused("info --cover g.csv", 2, "needs a map")
        self.refused("info --ground g.csv --invert", 2, "--invert")
        self.refused("info - --ground -", 2, "only one file")
        self.refused("info w.geojson --ground g.csv", 2, "--cell")
        self.refused("polygon w.geojson --at 0,0 --ground g.csv", 2, "--ground")
        self.refused("exposure --ground g.csv -o g.csv", 2, "would replace the ground")

    def test_options_that_change_nothing_are_pointed_out(self):
        self.write("g.csv", "0,0\n")
        for option in ("acuity", "haze-height", "height-scale", "haze-scale", "no-data"):
            notes = self.call(f"fov --ground g.csv --at 0,0 --{option} 2")[1]
            self.assertIn(f"--{option} changes nothing", notes)
        self.assertIn("--eye changes nothing", self.call("fov - --eye 2", stdin="@")[1])
        self.assertEqual(self.call("fov --ground g.csv --at 0,0 --eye 2 --target 0")[1], "")


class Answers(Case):
    def setUp(self):
        super().setUp()
        self.write("m.txt", "@....\n")
        self.write("bump.csv", "0,0,2,0,0\n")
        self.write("smoke.csv", "0,0.5,0.5,0.25,0\n")

    def test_ground_and_cover_hide_what_is_low(self):
        for layer in ("ground", "cover"):
            line = f"los m.txt --to 4,0 --{layer} bump.csv"
            flags = {"seen": False, "in_range": True, "in_angle": True, "clear": False}
            stop = {"kind": layer, "cell": [2, 0]}
            self.assertEqual(self.json(line), flags | {"lowest": 3, "haze": 0, "blocked_by": stop})
            self.assertIn(f"by the {layer} at cell 2,0, which is 2 high", self.text(line))
            self.assertTrue(self.json(line + " --target 3")["seen"])
            self.assertEqual(self.json(line + " --eye 4")["lowest"], 0)
            self.assertIsNone(self.json(line + " --radius 2")["lowest"])
        self.assertNotIn("lowest", self.json("los m.txt --to 4,0"))

    def test_haze_adds_up(self):
        line = "los m.txt --to 4,0 --haze smoke.csv"
        facts = self.json(line)
        self.assertEqual(facts["haze"], 1.25)
        self.assertEqual(facts["blocked_by"], {"kind": "haze", "cell": [2, 0]})
        for option in ("--acuity 1.5", "--acuity inf", "--haze-height 1"):
            self.assertTrue(self.json(f"{line} {option}")["seen"], option)

    def test_a_ridge_hides_a_wall_of_limited_height(self):
        line = f"los {self.write('house.txt', '@...#')} --to 4,0 --ground bump.csv"
        self.assertTrue(self.json(line)["seen"])
        self.assertFalse(self.json(line + " --wall-height 2")["seen"])
        facts = self.json(line + " --no-walls")
        self.assertEqual((facts["seen"], facts["clear"], facts["lowest"]), (False, False, None))

    def test_views_and_exposure(self):
        self.assertEqual(self.json("fov --ground bump.csv --at 0,0")["count"], 3)
        self.assertEqual(self.json("exposure --ground bump.csv")["counts"], [[3, 3, 5, 3, 3]])
        self.assertEqual(self.json("exposure --ground bump.csv --eye 9")["counts"], [[5] * 5])

    def test_text_and_pictures_show_the_layers(self):
        self.write("g.csv", "0,0,0,0.5,1\n")
        self.write("c.csv", "0,0.5,0,0,0\n")
        self.write("h.csv", "0,0,0.5,0,0\n")
        view = "fov m.txt --ground g.csv --cover c.csv --haze h.csv"
        key = 'Key: 0 to 9 are ground from 0 to 1; "o" is cover; "~" is haze.'
        self.assertEqual(self.text(view).splitlines()[:2], ["@o~59", key])
        picture = self.text(view + " --format svg")
        for words in (">cover<", ">haze<", ">ground from 0 to 1,"):
            self.assertIn(words, picture)
        self.assertEqual(picture.count('fill="#2e9b4f"'), 2)  # the crate, and its key
        self.assertIn("Ground: 0 to 1\n", self.text("info --ground g.csv"))

    def test_a_long_exposure_shows_progress_and_can_be_interrupted(self):
        self.write("big.pgm", b"P5 1024 1024 255\n" + bytes(range(256)) * 4096)
        command = "exposure --ground big.pgm --threads 1 -o counts.csv"
        shown = self.on_terminal(command, until="s left", stop=signal.SIGINT)
        self.assertIn("interrupted; nothing was written", shown)
        self.assertFalse((self.folder / "counts.csv").exists())
