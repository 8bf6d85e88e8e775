-- What planting.lua would go by at a column, for those who predict forests without planting them.

local import = ...
local climate = import("climate")
local noise = import("noise")
local shapers = import("shaper")

---@param land table from land.new
---@param last {x: integer, z: integer, soil: string|false} the column sampled last; no soil if wet
---@return table habitat as tdl_far's forest/canopy.lua describes it
return function(land, last)
    local habitat, sea_y, seed = {}, land.settings.sea_level, land.seed

    function habitat.here()
        local site = last.soil and land.site_at(last.x, last.z)
        if site and not shapers.CLEARED[site.kind] then
            local y = site.ground_y
            return site.biome.name, last.soil, y, climate.altitude(y - sea_y)
        end
    end

    function habitat.octave(density, octave, x, z)
        return (noise.value2(seed + 31 * density.seed + octave, x, z))
    end

    return habitat
end
