-- Ore veins: long ribbons of a filler rock, studded with ore.

local import = ...
local cells = import("cells")
local noise = import("noise")

local abs, min, max, random = math.abs, math.min, math.max, noise.random

local THRESHOLD, RICHEST, FADE_NODES = 0.4, 0.6, 20
local SOLIDNESS, LEAST_ORE, MOST_ORE, RAW_SHARE, GAP = 0.7, 0.1, 0.3, 0.02, -0.3

local veins = {}

---@param land table from land.new
---@param toggle number the router's vein_toggle at this solid node, where vein_ridged is negative
---@return tdl.Block|false
function veins.block_at(land, x, y, z, toggle)
    local kinds, seed, strength = land.veins, land.seed + 40, abs(toggle)
    local kind, height = toggle > 0 and kinds.positive or kinds.negative, kinds.height(x, y, z)
    local room = min(height - kind.min_y, kind.max_y - height)
    if room < 0 or strength < RICHEST - (RICHEST - THRESHOLD) * min(1, room / FADE_NODES)
        or random(seed, x, y, z) >= SOLIDNESS then
        return false
    end
    local richness = min(1, (strength - THRESHOLD) / (RICHEST - THRESHOLD))
    if random(seed + 0x100000, x, y, z) < LEAST_ORE + (MOST_ORE - LEAST_ORE) * richness
        and land.router.vein_gap.at(x, y, z) > GAP then
        return random(seed + 0x200000, x, y, z) < RAW_SHARE and kind.raw or kind.ore
    end
    return kind.filler
end

---@param land table from land.new
---@return function column the vein blocks of a column, were it all solid; see cells.field
function veins.new(land)
    local toggle, ridged, xs, ys, zs = land.router.vein_toggle, land.router.vein_ridged,
        cells.offsets(land)
    local toggles_in, ridges_in = cells.sampler(land, toggle), cells.sampler(land, ridged)

    local function fill(x, y, z, toggles, ridges, blocks)
        local found = false
        for n = 1, #xs do
            blocks[n] = ridges[n] < 0
                and veins.block_at(land, x + xs[n], y + ys[n], z + zs[n], toggles[n])
            found = found or blocks[n] ~= false
        end
        return found
    end

    return cells.field(land, function(x, y, z, blocks)
        local low, high = -math.huge, math.huge
        if toggle.range then
            low, high = toggle.range(x, y, z)
        end
        return max(-low, high) >= THRESHOLD and (not ridged.range or ridged.range(x, y, z) < 0)
            and fill(x, y, z, toggles_in(x, y, z), ridges_in(x, y, z), blocks)
    end)
end

return veins
