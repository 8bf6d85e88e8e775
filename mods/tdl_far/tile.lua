-- Samples and encodes one version 1 surface tile, a column at a time.

local import = ...
local Palette = import("palette")

local EDGE = 16
local SAMPLES = EDGE * EDGE
local NO_WATER = -32768
local UNKNOWN_SAMPLE = ("\0"):rep(7)

local band, rshift, char, floor = bit.band, bit.rshift, string.char, math.floor

---@class Tile
local Tile = {EDGE = EDGE}
Tile.__index = Tile

---@param sample Sample
---@param step integer nodes between samples
---@param tx integer
---@param tz integer
---@return Tile
function Tile.new(sample, step, tx, tz)
    return setmetatable({
        sample = sample,
        step = step,
        first_x = tx * EDGE * step + floor(step / 2),
        first_z = tz * EDGE * step + floor(step / 2),
        palette = Palette.new(),
        samples = {},
    }, Tile)
end

---@private
function Tile:encode(ground, top, side, water_y, water)
    if not ground then
        return UNKNOWN_SAMPLE
    end
    top, side = self.palette:index(top), self.palette:index(side)
    if water_y then
        water = self.palette:index(water)
    else
        water_y, water = NO_WATER, 0
    end
    if not (top and side and water) then
        self.too_many_names = true
        return UNKNOWN_SAMPLE
    end
    return char(band(rshift(ground, 8), 255), band(ground, 255),
        band(rshift(water_y, 8), 255), band(water_y, 255), top, side, water)
end

---Samples the next column.
---@return boolean finished
function Tile:advance()
    local done = #self.samples
    local x = self.first_x + done % EDGE * self.step
    local z = self.first_z + floor(done / EDGE) * self.step
    self.samples[done + 1] = self:encode(self.sample(x, z, self.step))
    return done + 1 == SAMPLES
end

---@return string? body nil if the tile needs more names than a palette holds
function Tile:body()
    return not self.too_many_names and self.palette:body(table.concat(self.samples)) or nil
end

return Tile
