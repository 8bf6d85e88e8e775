-- Samples one pack tile, a column at a time, and measures it against its children.
-- Also runs in async states.

local import = ...
local square = import("square")

local EDGE = square.EDGE
local CELLS = EDGE * EDGE
local MAX_MATERIALS, MAX_MATERIAL_BYTES = 255, 8192
-- A bed under more water than this cannot be made out.
local CLEAR_DEPTH = 16
-- Children's samples to try. The plainer a tile seems, the more a client relies on its error.
local VARIED_PROBES, UNEVEN_PROBES = 64, 256
-- Crowns over fewer 255ths of a cell than this, or a change of fewer, cannot be made out.
local CLEAR_SHARE = 32
-- Spreads any run of probes over the tile.
local PROBE_STRIDE = 99

local band, rshift = bit.band, bit.rshift
local abs, floor, max, min = math.abs, math.floor, math.max, math.min

---@class Survey
---@field materials {name: string, param2: integer}[]
---@field kinds {top: integer, side: integer, liquid: integer}[] materials; 0 for none
---@field kind integer[] each cell's, from 1
---@field ground integer[]
---@field water integer[] the ground's height where there is no liquid
---@field cover table<integer, {material: integer, share: integer, bottom: integer, top: integer}>
---@field lamps table<integer, {material: integer, y: integer}>
---@field is_all boolean? whether there is nothing where its samples are unknown
---@field error integer
---@field varies boolean
local Survey = {}
Survey.__index = Survey

---@param sampler Sampler
---@param id integer a square
---@return Survey
function Survey.new(sampler, id)
    local level, x, z = square.split(id)
    local step = bit.lshift(1, level)
    return setmetatable({
        sample = sampler.sample, crown = sampler.crown,
        step = step, x = x * EDGE * step, z = z * EDGE * step, done = 0,
        materials = {}, material_numbers = {}, room = MAX_MATERIAL_BYTES,
        kinds = {}, kind_numbers = {}, kind = {}, ground = {}, water = {}, cover = {},
        lamps = {}, error = 0, varies = false,
    }, Survey)
end

local function material_key(name, param2)
    return param2 == 0 and name or name .. " " .. param2
end

-- Past a limit, the first material stands in.
---@private
function Survey:material(name, param2)
    local key = material_key(name, param2)
    local number = self.material_numbers[key]
    if number then
        return number
    elseif #self.materials == MAX_MATERIALS or #name + 2 > self.room then
        return 1
    end
    number, self.room = #self.materials + 1, self.room - #name - 2
    self.materials[number], self.material_numbers[key] = {name = name, param2 = param2}, number
    return number
end

---@private
function Survey:kind_of(top, side, liquid)
    local key = top + 256 * side + 65536 * liquid
    local number = self.kind_numbers[key]
    if not number then
        number = #self.kinds + 1
        self.kinds[number] = {top = top, side = side, liquid = liquid}
        self.kind_numbers[key] = number
    end
    return number
end

---Sets a cell, counted from 1, to what a Sample returns.
function Survey:record(cell, ground, top, side, water_y, water, param2)
    self.ground[cell], self.water[cell] = ground or 0, water_y or ground or 0
    self.kind[cell] = not ground and self:kind_of(0, 0, 0) or self:kind_of(
        self:material(top, param2), self:material(side, side == top and param2 or 0),
        water and self:material(water, 0) or 0)
end

---@private
function Survey:compare(cell, ground, top, _, water_y, water, param2)
    local kind = self.kinds[self.kind[cell]]
    if not ground or kind.top == 0 then
        self.varies = self.varies or ground ~= nil or kind.top ~= 0
        return
    end
    local own_ground = self.ground[cell]
    local surface, own_surface = max(ground, water_y or ground), max(own_ground, self.water[cell])
    self.error = max(self.error, abs(surface - own_surface),
        abs(max(ground, surface - CLEAR_DEPTH) - max(own_ground, own_surface - CLEAR_DEPTH)))
    if not self.varies then
        local numbers = self.material_numbers
        self.varies = (water and (numbers[water] or -1) or 0) ~= kind.liquid
            or surface - ground < CLEAR_DEPTH and numbers[material_key(top, param2)] ~= kind.top
    end
end

-- Rock, whose share is 0, fills its cell.
local function covered(share)
    return share == 0 and 255 or share or 0
end

---Gives a cell its cover. A client scatters crowns anew at each step, so their height is an
---error too.
function Survey:record_crown(cell, leaves, param2, share, bottom, top)
    local surface = self.kinds[self.kind[cell]].top == 0 and bottom - 1
        or max(self.ground[cell], self.water[cell])
    if leaves and top > surface then
        self.cover[cell] = {material = self:material(leaves, param2), share = share,
            bottom = min(top, max(bottom, surface + 1)), top = top}
        if covered(share) >= CLEAR_SHARE and self.step > 1 then
            self.error = max(self.error, top - surface)
        end
    end
end

---Gives a cell its lamp.
function Survey:record_lamp(cell, y, name, param2)
    self.lamps[cell] = {material = self:material(name, param2), y = y}
end

---@private
function Survey:compare_crown(cell, leaves, param2, share)
    local own = self.cover[cell]
    local own_share = covered(own and own.share)
    share = covered(share)
    self.varies = abs(share - own_share) >= CLEAR_SHARE or min(share, own_share) >= CLEAR_SHARE
        and self.material_numbers[material_key(leaves, param2)] ~= own.material
end

---Samples the next column.
---@return boolean finished
function Survey:advance()
    local done, step = self.done + 1, self.step
    local round, half = rshift(done - 1, 8), floor(step / 2)
    local cell = band((done - 1) * (round == 0 and 1 or PROBE_STRIDE), 255)
    local column, row = band(cell, 15), rshift(cell, 4)
    local x, z = self.x + column * step, self.z + row * step
    self.done = done
    if round == 0 then
        self:record(cell + 1, self.sample(x + half, z + half, step))
        if self.crown and self.kinds[self.kind[cell + 1]].top ~= 0 then
            self:record_crown(cell + 1, self.crown(x + half, z + half, step))
        end
        return done == CELLS and step == 1
    end
    local child, quarter = column + 2 * row + round, floor(half / 2)
    x, z = x + band(child, 1) * half + quarter, z + band(rshift(child, 1), 1) * half + quarter
    self:compare(cell + 1, self.sample(x, z, half))
    if self.crown and not self.varies and self.kinds[self.kind[cell + 1]].top ~= 0 then
        self:compare_crown(cell + 1, self.crown(x, z, half))
    end
    return done - CELLS
        >= (self.varies and VARIED_PROBES or self.error > 0 and UNEVEN_PROBES or 4 * CELLS)
end

return Survey
