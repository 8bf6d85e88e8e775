-- The column function of a stock map generator, for any Lua state. See doc/prediction.md.

---@class Site one column
---@field heat number
---@field humidity number
---@field roof_y integer the top of rock that hangs over the ground
---@field roof_depth integer its thickness; 0 if there is none

---Returns the ground's height, whether its sides are bare, and the level of a river if there may
---be one. It may adjust the climate.
---@alias Relief fun(x: integer, z: integer, site: Site): integer, boolean, integer?

local function new(import, world)
    local noise = import("predict/noise")
    local relief = import("predict/" .. world.generator).new(world)
    local biome_at = import("predict/biomes").new(world)
    local plane, noises, sea = noise.plane, world.climate, world.water_level
    local site, ground_biome, ground_y, soil = {}, nil, nil, nil

    local function column(x, z)
        site.heat = plane(noises.heat, x, z) + plane(noises.heat_blend, x, z)
        site.humidity = plane(noises.humidity, x, z) + plane(noises.humidity_blend, x, z)
        site.roof_depth = 0
        local y, is_bare, river_y = relief(x, z, site)
        is_bare = is_bare or site.roof_depth > 0
        local biome = biome_at(x, y, z, site)
        local in_river = river_y and river_y > y and river_y > sea
        ground_biome, ground_y, soil = biome, y, in_river and biome.riverbed or biome.top
        if y >= sea and not in_river then
            local top = biome.dust or soil
            return y, top, nil, is_bare and biome.stone or top, nil,
                biome.dust and 0 or biome.top_param2
        end
        local water_y = in_river and river_y or sea
        local above = biome_at(x, water_y, z, site)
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

    function habitat.roof(x, z, step)
        -- As wide as a coarse cell, a small rock would be a great plate.
        if site.roof_depth >= step / 2 then
            local y, biome = site.roof_y, biome_at(x, site.roof_y, z, site)
            return biome.dust or biome.top, biome.dust and 0 or biome.top_param2,
                y - site.roof_depth + 1, y
        end
    end
    return column, nil, habitat
end

---@param path string this folder
return function(path)
    local root = path:match("^(.*)/")
    local import = dofile(root .. "/import.lua")(root)
    return {new = function(world) return new(import, world) end}
end
