-- Trees and plants. Woods are kept open and their floors have the colour of their crowns, so that
-- they read as woods in far tiles that carry no forest.

local ALWAYS, OFTEN, NEVER = 255, 150, 0

-- A tree from the radius of its crown at each height, counted from the ground up.
-- The trunk's lowest nodes are sometimes left out, which varies the height.
local function tree(trunk, leaves, radii)
    local reach = math.floor(math.max(unpack(radii)))
    local data = {}
    for z = -reach, reach do
        for y, radius in ipairs(radii) do
            for x = -reach, reach do
                local distance = math.sqrt(x * x + z * z)
                local node = {name = "air", prob = NEVER}
                if distance == 0 and y <= #radii - 2 then
                    node = {name = "horizon:" .. trunk, prob = ALWAYS, force_place = true}
                elseif distance <= radius then
                    local fringe = distance > 1 and distance > radius - 0.6
                    node = {name = "horizon:" .. leaves, prob = fringe and OFTEN or ALWAYS}
                end
                data[#data + 1] = node
            end
        end
    end
    return {
        size = {x = 2 * reach + 1, y = #radii, z = 2 * reach + 1}, data = data,
        yslice_prob = {{ypos = 0, prob = OFTEN}, {ypos = 1, prob = OFTEN}},
    }
end

local TREES = {
    oak = tree("trunk", "leaves", {0, 0, 0, 0, 2.3, 3.3, 3.7, 3.3, 2.5, 1.5}),
    birch = tree("birch_trunk", "birch_leaves", {0, 0, 0, 0, 1.5, 2.3, 2.3, 2.1, 1.5, 1}),
    fir = tree("trunk", "fir_leaves", {0, 0, 0, 2.9, 1.5, 2.5, 1.5, 2.3, 1, 1.5, 1, 0.5, 0.5}),
    young_fir = tree("trunk", "fir_leaves", {0, 0, 0, 2.1, 1, 1.5, 1, 0.5}),
    acacia = tree("trunk", "acacia_leaves", {0, 0, 0, 0, 0, 1.5, 3.7, 2.5}),
}

-- Each row is a plant, the share of the ground that it takes, and a biome where it does.
local GROWTH = {
    {"oak", 0.007, "forest"}, {"oak", 0.012, "rainforest"}, {"oak", 0.0004, "meadow"},
    {"birch", 0.003, "forest"}, {"birch", 0.0004, "meadow"},
    {"fir", 0.008, "conifer_forest"}, {"young_fir", 0.004, "conifer_forest"},
    {"young_fir", 0.0003, "tundra"}, {"young_fir", 0.0008, "upland"},
    {"acacia", 0.0006, "savanna"},
    {"tuft", 0.05, "meadow"}, {"tuft", 0.015, "forest"}, {"tuft", 0.02, "prairie"},
    {"fern", 0.02, "forest"}, {"fern", 0.05, "rainforest"}, {"fern", 0.015, "conifer_forest"},
    {"dry_tuft", 0.05, "savanna"}, {"dry_tuft", 0.02, "dry_steppe"}, {"dry_tuft", 0.02, "prairie"},
    {"dry_tuft", 0.012, "steppe"}, {"dry_tuft", 0.012, "tundra"},
    {"sagebrush", 0.035, "steppe"}, {"sagebrush", 0.01, "dry_steppe"},
    {"sagebrush", 0.002, "desert"},
    {"buttercup", 0.006, "meadow"}, {"daisy", 0.005, "meadow"}, {"daisy", 0.003, "tundra"},
    {"lupin", 0.003, "prairie"}, {"lupin", 0.002, "meadow"}, {"lupin", 0.005, "upland"},
    {"tuft", 0.025, "upland"},
}

for index, row in ipairs(GROWTH) do
    local plant, share, biome = row[1], row[2], row[3]
    local schematic = TREES[plant]
    core.register_decoration({
        name = ("horizon:%s_in_%s"):format(plant, biome),
        deco_type = schematic and "schematic" or "simple",
        schematic = schematic,
        decoration = not schematic and "horizon:" .. plant or nil,
        flags = schematic and "place_center_x, place_center_z",
        place_offset_y = schematic and 1,
        biomes = {biome},
        place_on = {core.registered_biomes[biome].node_top},
        sidelen = 16,
        noise_params = {
            offset = share, scale = share, seed = index, octaves = 2, persistence = 0.6,
            spread = {x = 70, y = 70, z = 70},
        },
    })
end
