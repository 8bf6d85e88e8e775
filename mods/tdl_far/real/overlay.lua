-- Lays the real map over a provider's tile. See doc/real-map.md. Runs in async states.

local import = ...
local RealTile = import("real/tile")
local Survey = import("survey")
local pack_tile = import("pack_tile")

local EDGE = RealTile.EDGE
-- A prediction is right if it is this near.
local SLACK = 2
local LEAST_RISE, LEAST_TOWER = 3, 8
-- Under less of known sky than this, trees may have lost their crowns.
local CROWN_ROOM = 16
-- From this step on, a forest keeps its predicted crowns unless it has been felled or planted.
local CANOPY_STEP, LIKE_FACTOR, FEW_CROWNS = 16, 2.5, 16
local BESIDE = {{6, 0}, {-6, 0}, {0, 6}, {0, -6}}
local PIT_STEP = 8
local HALF = 128
local UNPREDICTED = {}

local abs, max, min = math.abs, math.max, math.min

-- A scanned map may hold old names, and nodes that the game has lost.
local function node_of(material, stand_in)
    local name = material:sub(2)
    name = core.registered_aliases[name] or name
    if core.registered_nodes[name] then
        return name, material:byte()
    end
    return stand_in or core.registered_aliases.mapgen_stone or name, 0
end

local function surface_of(land)
    return land.ground and max(land.ground, land.water_y or land.ground)
end

local function ground_at(y, material, predicted)
    local top, param2 = node_of(material, predicted.top)
    return {ground = y, top = top, param2 = param2,
        side = top == predicted.top and predicted.side or top}
end

local function built(material, bottom, top)
    local name, param2 = node_of(material)
    return {name = name, param2 = param2, share = 0, bottom = bottom, top = top}
end

-- Returns nil where what is generated lies under what is not, as a mine does.
local function real_land(real, predicted)
    if not (real.top or real.liquid) or not predicted.ground and real.ceiling < 0
            or predicted.ground and predicted.ground >= max(real.ceiling, real.ground + 1) then
        return nil
    end
    local land = real.top and ground_at(real.ground, real.top, predicted) or {
        ground = min(real.ground, predicted.ground or real.ground), param2 = 0,
        top = predicted.top or node_of(real.liquid), side = predicted.side or node_of(real.liquid),
    }
    if real.liquid then
        land.water_y, land.water = real.water, node_of(real.liquid, predicted.water)
    end
    if (predicted.water_y or -math.huge) > real.ceiling then
        land.water_y, land.water = predicted.water_y, predicted.water
    end
    return land
end

---@class Overlay
local Overlay = {}
Overlay.__index = Overlay

-- The roof is ground if the gap under it cannot be seen, or is a cave that the prediction fills.
-- Returns the land, and the cover if there is one.
---@private
function Overlay:with_roof(real, land, predicted)
    local floor, top = surface_of(land or predicted), real.roof_top
    if not real.roof or floor and top < floor then
        return land
    end
    local half = self.step / 2
    if floor and real.roof_bottom - floor - 1 < half or (self.step > 2 or not land)
            and predicted.ground and abs(predicted.ground - top) <= SLACK then
        return ground_at(top, real.roof, predicted)
    end
    -- As in the prediction, thin rock makes no great plate. If it was built, it is the peak.
    local shows = top - real.roof_bottom + 1 >= half or not (predicted.ground and self.sampler)
    return land, shows and built(real.roof, real.roof_bottom, top) or nil
end

---@private
function Overlay:natural_top(x, z)
    local ground, _, _, water_y = self.sampler.sample(x, z, 1)
    if not ground then
        return nil
    end
    local _, _, share, _, top = (self.sampler.crown or function() end)(x, z, 1)
    return max(ground, water_y or ground, share == 0 and top or ground)
end

-- A prediction misses thin ledges, but not the cliff that they jut from. Stops above `enough`.
---@private
function Overlay:hill_at(x, z, enough)
    local top = self:natural_top(x, z)
    for _, offset in ipairs(top and BESIDE or {}) do
        if top > enough then
            break
        end
        top = max(top, self:natural_top(x + offset[1], z + offset[2]) or top)
    end
    return top
end

-- The highest thing in a cell shows if it rises by half a cell and is no hill. Without a
-- prediction to ask, a hill is what rises no more than it runs.
---@private
function Overlay:peak(whole, floor, x, z)
    if not whole.peak then
        return nil
    end
    local top, stands = whole.peak_top, whole.peak_bottom == RealTile.STANDS
    local least = max(LEAST_RISE, self.step / 2)
    if not floor then
        return not stands and built(whole.peak, whole.peak_bottom, top) or nil
    elseif top - floor < least then
        return nil
    end
    local natural = self.sampler and self:hill_at(x + whole.peak_x, z + whole.peak_z, top - least)
    if natural and top - natural >= least
            or not natural and (not stands or top - floor >= self.step + LEAST_TOWER) then
        return built(whole.peak, whole.peak_bottom, top)
    end
end

---@private
function Overlay:crowns(cell, land, predicted)
    local whole, real = cell.whole, cell.middle
    local guess = predicted.cover and predicted.cover.share > 0 and predicted.cover or nil
    local expected = guess and guess.share or 0
    local is_like = self.step >= CANOPY_STEP and whole.share <= expected * LIKE_FACTOR + FEW_CROWNS
        and expected <= whole.share * LIKE_FACTOR + FEW_CROWNS
    if predicted.ground and (is_like or whole.known < HALF
            or real.top and real.ceiling - land.ground < CROWN_ROOM) then
        local shift = land.ground - predicted.ground
        return guess and {name = guess.name, param2 = guess.param2, share = guess.share,
            bottom = guess.bottom + shift, top = guess.top + shift}
    elseif whole.leaves then
        local name, param2 = node_of(whole.leaves)
        return {name = name, param2 = param2, share = whole.share,
            bottom = land.ground + whole.crown_bottom, top = land.ground + whole.crown_top}
    end
end

-- A cave's mouth or a tree's hole that is narrower than the cell must not sink all of it.
---@private
function Overlay:is_pit(land, whole, predicted)
    return self.step >= PIT_STEP and predicted.ground and land.ground < predicted.ground
        and whole.peak_bottom == RealTile.STANDS and whole.peak_top >= predicted.ground
        and (predicted.water or not land.water)
end

local function is_tower(land, whole, predicted)
    return predicted.ground and land.ground - surface_of(predicted) >= LEAST_TOWER
        and land.top ~= predicted.top and not (land.water or whole.share >= HALF)
end

-- Returns the land and its cover, for the cell whose lowest corner is (x, z).
---@private
function Overlay:merge(cell, predicted, x, z)
    local whole = cell.whole
    local land, cover = self:with_roof(cell.middle, real_land(cell.middle, predicted), predicted)
    if land and not cover and is_tower(land, whole, predicted) then
        cover = {name = land.top, param2 = land.param2, share = 0, bottom = RealTile.STANDS,
            top = land.ground}
        land = nil
    elseif land and self:is_pit(land, whole, predicted) then
        land = predicted
    end
    local peak = self.step > 1 and self:peak(whole, surface_of(land or predicted), x, z)
    if peak and cover then
        peak.bottom = min(peak.bottom, cover.bottom)
    end
    return land or predicted,
        peak or cover or land and self:crowns(cell, land, predicted) or not land and predicted.cover
end

---@private
function Overlay:record(survey, index, cell, predicted)
    local land, cover = predicted, predicted.cover
    if cell then
        land, cover = self:merge(cell, predicted, survey.x + (index - 1) % EDGE * self.step,
            survey.z + math.floor((index - 1) / EDGE) * self.step)
    end
    survey:record(index, land.ground, land.top, land.side, land.water_y, land.water, land.param2)
    if cover then
        survey:record_crown(index, cover.name, cover.param2, cover.share, cover.bottom, cover.top)
    end
    -- A coarse cell's ground may lie over a lamp on its slope, but not far over.
    local lamp_y, floor = cell and cell.whole.lamp and cell.whole.lamp_y, surface_of(land)
    if lamp_y and lamp_y + self.step + LEAST_TOWER >= (floor or lamp_y) then
        survey:record_lamp(index, max(lamp_y, floor or lamp_y), node_of(cell.whole.lamp))
    end
end

---@param id integer a square
---@param cells table<integer, RealCell>? what is stored of it
---@param bytes string? the provider's tile; nil if there is no provider
---@param sampler Sampler? the provider's, if workers can call it
---@return string bytes
return function(id, cells, bytes, sampler)
    if bytes and not cells then
        return bytes
    end
    local survey, samples = Survey.new({}, id), {}
    if bytes then
        samples, survey.error = pack_tile.decode(bytes)
    end
    local overlay = setmetatable({step = survey.step, sampler = sampler}, Overlay)
    for index = 1, RealTile.CELLS do
        overlay:record(survey, index, cells and cells[index - 1], samples[index] or UNPREDICTED)
    end
    -- Anything may have been built between the samples.
    survey.varies, survey.is_all = cells ~= nil and survey.step > 1, not bytes
    return pack_tile.encode(survey)
end
