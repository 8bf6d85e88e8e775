-- Samples a square of columns, one at a time, into the seven-byte samples of a surface tile.

local import = ...
local Palette = import("palette")

local SAMPLE_BYTES = 7
local NO_WATER = -32768
local UNKNOWN_SAMPLE = ("\0"):rep(SAMPLE_BYTES)

local band, rshift, char, floor = bit.band, bit.rshift, string.char, math.floor

---@class Grid
local Grid = {TILE_EDGE = 16}
Grid.__index = Grid

---@param sample Sample
---@param layout {edge: integer, spacing: integer, x: integer, z: integer, step: integer?}
---x and z are the first sample's; step is what the provider is told
---@return Grid
function Grid.new(sample, layout)
    return setmetatable(
        {sample = sample, layout = layout, palette = Palette.new(), samples = {}, done = 0}, Grid)
end

---@param sample Sample
---@param step integer nodes between samples
---@param tx integer
---@param tz integer
---@return Grid
function Grid.for_tile(sample, step, tx, tz)
    local width, centre = Grid.TILE_EDGE * step, floor(step / 2)
    return Grid.new(sample, {
        edge = Grid.TILE_EDGE, spacing = step, step = step,
        x = tx * width + centre, z = tz * width + centre,
    })
end

---@private
function Grid:encode(ground, top, side, water_y, water)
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
function Grid:advance()
    local layout, done = self.layout, self.done
    local x = layout.x + done % layout.edge * layout.spacing
    local z = layout.z + floor(done / layout.edge) * layout.spacing
    self.samples[done + 1] = self:encode(self.sample(x, z, layout.step))
    self.done = done + 1
    return self.done == layout.edge * layout.edge
end

---@return string
function Grid:payload()
    return table.concat(self.samples)
end

---@return string? body nil if the grid needs more names than a palette holds
function Grid:body()
    return not self.too_many_names and self.palette:body(self:payload()) or nil
end

local function signed(high, low)
    return (high * 256 + low + 32768) % 65536 - 32768
end

---@param payload string
---@param index integer from 0
---@return integer ground, integer water_y, integer top, integer side, integer water
function Grid.decode(payload, index)
    local at = index * SAMPLE_BYTES
    local g1, g2, w1, w2, top, side, water = payload:byte(at + 1, at + SAMPLE_BYTES)
    return signed(g1, g2), signed(w1, w2), top, side, water
end

return Grid
