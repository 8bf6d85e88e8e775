std = "luajit"
max_line_length = 100
exclude_files = {"build*/"}

local engine = {
    "core", "vector", "dump", "DIR_DELIM", "INIT", "ItemStack", "Settings",
    "VoxelArea", "VoxelManip", "PcgRandom", "PseudoRandom",
    "PerlinNoise", "PerlinNoiseMap", "ValueNoise", "ValueNoiseMap",
    string = {fields = {"split", "trim"}},
    table = {fields = {"copy", "indexof"}},
}

files["mods"] = {read_globals = engine}
files["games"] = {read_globals = engine}
files["test"] = {read_globals = engine}
files["tools/bench"] = {read_globals = engine}
files["mods/tdl"] = {globals = {"tdl"}}
files["mods/tdl_far"] = {
    globals = {"tdl_far", "goanna_register_far_surface", "goanna_announce"},
    read_globals = {"tdl"},
}
files["mods/tdl_pads"] = {globals = {"tdl_pads"}, read_globals = {"tdl", "tdl_far"}}
files["tools/bench/rig/stage"] = {globals = {"stage"}}
files["test/live/pads_stage"] = {globals = {"core", "stage"}, read_globals = {"tdl", "tdl_pads"}}
files["tools/bench/load_probe"] = {globals = {"core"}}
files["tools/bench/mapgen_probe"] = {read_globals = {"tdl"}}
files["tools/bench/predict_probe"] = {read_globals = {"tdl"}}
files["mods/goanna_local"] = {read_globals = {"tdl"}}
files["test/live/hud_stage"] = {globals = {"stage"}}
files["test/live/provider_stage"] = {read_globals = {"goanna_register_far_surface"}}
files["test/live/forms_stage"] = {globals = {"stage"}}
files["test/live/light_stage"] = {globals = {"stage"}}
files["tools/bench/inventory_stage"] = {globals = {"stage"}}
