-- Chooses among the game's biomes as the engine does: by height, place, heat and humidity.

local import = ...
local truncate = import("predict/descent").truncate

local biomes = {}

local function nearest(list, x, z, heat, humidity)
    local best, least = nil, math.huge
    for index = 1, #list do
        local biome, box = list[index], list[index].box
        local hotter, damper = heat - biome.heat, humidity - biome.humidity
        local distance = (hotter * hotter + damper * damper) / biome.weight
        if distance < least
                and (not box or x >= box.x0 and x <= box.x1 and z >= box.z0 and z <= box.z1) then
            best, least = biome, distance
        end
    end
    return best, least
end

-- The biomes that hold a height, and those that end just below it and blend upwards.
local function layer_at(all, y)
    local layer = {within = {}, below = {}}
    for _, biome in ipairs(all) do
        if y >= biome.y_min and y <= biome.y_max + biome.blend then
            table.insert(y <= biome.y_max and layer.within or layer.below, biome)
        end
    end
    return layer
end

---@param world World
---@return fun(x: integer, y: integer, z: integer, site: Site): table biome_at
function biomes.new(world)
    local layers, draws = {}, world.blend_draws
    return function(x, y, z, site)
        layers[y] = layers[y] or layer_at(world.biomes, y)
        local layer, heat, humidity = layers[y], site.heat, site.humidity
        local biome, distance = nearest(layer.within, x, z, heat, humidity)
        if layer.below[1] then
            local lower, lower_distance = nearest(layer.below, x, z, heat, humidity)
            local draw = draws[truncate(y + 0.9 * (heat + humidity)) % #draws + 1]
            if lower and lower_distance <= distance
                    and draw % (lower.blend + 1) >= y - lower.y_max then
                return lower
            end
        end
        return biome or world.no_biome
    end
end

return biomes
