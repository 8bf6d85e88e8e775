-- The column function of a stock map generator, for any Lua state. See doc/prediction.md.

---@alias Climate {heat: number, humidity: number}
---Returns the highest rock, whether its sides are bare, and the level of a river if there may be
---one. It may adjust the climate.
---@alias Relief fun(x: integer, z: integer, climate: Climate): integer, boolean, integer?

local function new(import, world)
    local noise = import("predict/noise")
    local relief = import("predict/" .. world.generator).new(world)
    local biome_at = import("predict/biomes").new(world)
    local plane, noises, sea = noise.plane, world.climate, world.water_level
    local climate, ground_biome, ground_y, soil = {}, nil, nil, nil

    local function column(x, z)
        climate.heat = plane(noises.heat, x, z) + plane(noises.heat_blend, x, z)
        climate.humidity = plane(noises.humidity, x, z) + plane(noises.humidity_blend, x, z)
        local y, is_bare, river_y = relief(x, z, climate)
        local biome = biome_at(x, y, z, climate)
        local in_river = river_y and river_y > y and river_y > sea
        ground_biome, ground_y, soil = biome, y, in_river and biome.riverbed or biome.top
        if y >= sea and not in_river then
            local top = biome.dust or soil
            return y, top, nil, is_bare and biome.stone or top, nil,
                biome.dust and 0 or biome.top_param2
        end
        local water_y = in_river and river_y or sea
        local above = biome_at(x, water_y, z, climate)
        local water = in_river and above.river_water or above.water
        if world.solid[water] then
            return water_y, biome.dust or water, nil, water, nil, 0
        end
        return y, soil, water_y, soil, water, 0
    end

    ---@type Habitat
    local habitat = {octave = noise.octave}
    function habitat.here()
        return ground_biome.name, soil, ground_y, ground_y, ground_biome.leaf_param2
    end
    return column, nil, habitat
end

---@param path string this folder
return function(path)
    local root = path:match("^(.*)/")
    local import = dofile(root .. "/import.lua")(root)
    return {new = function(world) return new(import, world) end}
end
