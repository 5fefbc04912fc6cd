"""No field of a struct that is saved or copied can be left out in silence.

Each field is either in an SC_FORM under src/, which saves and loads it, or is listed here. When
this fails for a new field, make the save.c and the copy.c of its object deal with it, give it a
value in tests/support/game.c if it is an option, and then list it unless it is in a form.
"""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# The fields that are saved by hand, borrowed, worked out again by a load, or mere memory.
OUTSIDE_FORMS = {
    "sc_world": "grid scene",
    "sc_eye_options": "cones self user height",
    "sc_obstacle_options": "user layers one_sided enabled bottom top haze open_within",
    "sc_terrain_options": "haze_height wall_height",
    "sc_tiles": "grid origin size layers",
    "sc_slots": "kind record_size count live first_free free_count changed_count ready records "
    "changed",
    "sc_slot": "handle live changed",
    "sc_grid": "allocator width height cpu layout planes revision stamps memory terrain slants "
    "slant_memory",
    "sc_terrain": "present haze_height wall_height revision layers",
    "sc_layer": "planes least most memory",
    "sc_scene": "allocator cpu tree squares tiles per_tile coarse lattice given_tiles slots "
    "wall_count partial_count partials bounds revision log undo prepared "
    "release_prepared",
    "sc_record": "handle own held user places layers kind partial one_sided enabled count",
    "sc_partial": "bottom top haze open_within",
    "sc_tree": "frame nodes leaves source",
    "sc_shelf": "items memory capacity used spare first_spare",
    "sc_heed": "map revision replaced",
    "sc_watch": "allocator world age adrift anywhere heed eyes targets latest spare type_count "
    "chunks everyone movers everyone_fresh overhang sunken unset events event_count watchers "
    "first_watchers watcher_count watched_count joined_target joined_link eye_roster "
    "target_roster",
    "sc_watch_eye": "slot type confines",
    "sc_watch_target": "slot options",
    "sc_chunk": "records next memories events new_keys event_count new_count seeking done "
    "stirred renewed",
    "sc_memories": "index places count place_count swept_count first_free due",
    "sc_contact_records": "buffer count due",
    "sc_contact_record": "key",
    "sc_sources": "allocator type world map age adrift unset slots",
    "sc_source": "slot sight shown next window",
    "sc_footprint": "rect words packed",
    "sc_fog": "sources heed uncut roster team_count stride plane_size blocks_down teams",
    "sc_fog_team": "units levels depth planes lists touched changed is_touched",
    "fog_unit": "source options teams shown_teams",
    "sc_lightmap": "sources sums stride lists list_count tiers blocks_across kept oldest_kept "
    "revision ambient_stamp stamps memory",
    "sc_light": "source options shown list previous next",
}


def code_of(path):
    return re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)


CODE = "".join(map(code_of, [ROOT / "include/sightcast.h", *sorted(ROOT.glob("src/**/*.[ch]"))]))


def fields_of(struct):
    body = re.search(rf"struct {struct} {{(.*?)^}}", CODE, flags=re.DOTALL | re.MULTILINE).group(1)
    body = re.sub(r"\(\*(\w+)\)\(.*?\)", r"\1", body)  # pointers to functions
    body = re.sub(r"\[.*?\]| : \d+", "", body)
    return set(re.findall(r"(\w+)[,;]", body))


def forms():
    found = {}
    for struct, members in re.findall(r"= *\s*SC_FORM\(\s*(\w+),(.*?)\);", CODE, flags=re.DOTALL):
        assert struct not in found, f"{struct} has two forms"
        found[struct] = set(re.findall(r"[a-z_]+", members))
    return found


class FieldsTest(unittest.TestCase):
    def test_every_field_is_accounted_for(self):
        in_forms = forms()
        self.assertIn("sc_eye_options", in_forms)
        for struct in sorted(in_forms.keys() | OUTSIDE_FORMS.keys()):
            with self.subTest(struct):
                known = in_forms.get(struct, set()) | set(OUTSIDE_FORMS.get(struct, "").split())
                self.assertEqual(fields_of(struct), known, __doc__)
