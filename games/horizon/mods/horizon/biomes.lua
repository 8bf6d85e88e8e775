-- Neighbours in heat and humidity are neighbours in colour, so that the land shades from one
-- to the next.

local MAP_LIMIT = 31000
local SHORE_Y = 2

local LAND = {
    {name = "desert", heat = 82, humidity = 8, top = "desert_sand", filler = "desert_sand"},
    {name = "savanna", heat = 82, humidity = 36, top = "dirt_with_dry_grass"},
    {name = "rainforest", heat = 84, humidity = 66, top = "dirt_with_moss"},
    {name = "dry_steppe", heat = 56, humidity = 25, top = "dirt_with_dry_grass"},
    {name = "steppe", heat = 50, humidity = 37, top = "dirt_with_sage"},
    {name = "prairie", heat = 56, humidity = 47, top = "dirt_with_prairie"},
    {name = "meadow", heat = 60, humidity = 55, top = "dirt_with_grass"},
    {name = "forest", heat = 60, humidity = 66, top = "dirt_with_moss"},
    {name = "upland", heat = 42, humidity = 53, top = "dirt_with_prairie"},
    {name = "conifer_forest", heat = 41, humidity = 69, top = "dirt_with_needles"},
    {name = "tundra", heat = 21, humidity = 66, top = "dirt_with_heath"},
    {name = "snowfield", heat = 2, humidity = 66, top = "snow", filler = "gravel"},
}

for _, biome in ipairs(LAND) do
    core.register_biome({
        name = biome.name, heat_point = biome.heat, humidity_point = biome.humidity,
        y_min = SHORE_Y + 1, y_max = MAP_LIMIT,
        node_top = "horizon:" .. biome.top, depth_top = 1,
        node_filler = "horizon:" .. (biome.filler or "dirt"), depth_filler = 3,
        node_riverbed = biome.heat < 58 and "horizon:gravel" or "horizon:sand", depth_riverbed = 2,
    })
end

core.register_biome({
    name = "sea", heat_point = 50, humidity_point = 50, y_min = -MAP_LIMIT, y_max = SHORE_Y,
    node_top = "horizon:sand", depth_top = 1, node_filler = "horizon:sand", depth_filler = 2,
    node_riverbed = "horizon:sand", depth_riverbed = 2,
})
