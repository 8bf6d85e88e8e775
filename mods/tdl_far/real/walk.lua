-- Walks down one column of nodes, and tells ground from what floats over it.
-- src/scan/column_walk.cpp does the same. Runs in async states.

local import = ...
local RealTile = import("real/tile")
local kinds = import("real/kinds")

-- Anything thicker is ground, whatever lies beneath.
local THICKEST_ROOF = 96
local LEAST_GAP, WIDE_LIT_GAP, LEAST_DARK_GAP = 2, 8, 12
-- Over land that is not generated, something this thin may be a platform.
local THICKEST_PLATFORM = 8
local THICKEST_BOUGH, TALLEST_STOREY, LOWEST_CROWN, BODY_DEPTH = 2, 8, 3, 3
local WHOLE = 255

local max, min = math.max, math.min

---@class Nodes the stack that a column is in
---@field material fun(self: Nodes, x: integer, y: integer, z: integer): string
---@field is_daylit fun(self: Nodes, x: integer, y: integer, z: integer): boolean

---A *piece* is solid nodes with the small gaps between them. The last one is the ground.
---@class Walk
---@field done boolean
local Walk = {}
Walk.__index = Walk

---@param nodes Nodes
---@param x integer within the stack
---@param z integer
---@return Walk
function Walk.new(nodes, x, z)
    return setmetatable({
        nodes = nodes, x = x, z = z, done = false, ceiling = false, piece = false, roof = false,
        crown = false, lamp = false, open = 0, pool = false, dust = false,
    }, Walk)
end

---@private
function Walk:material(y)
    return self.nodes:material(self.x, y, self.z)
end

---@private
function Walk:is_daylit(y)
    return self.nodes:is_daylit(self.x, y, self.z)
end

---@private
function Walk:shows(y)
    local nodes, x, z = self.nodes, self.x, self.z
    return not (self.piece or self.roof) or self:is_daylit(y) or self:is_daylit(y + 1)
        or self:is_daylit(y - 1) or nodes:is_daylit(x - 1, y, z) or nodes:is_daylit(x + 1, y, z)
        or nodes:is_daylit(x, y, z - 1) or nodes:is_daylit(x, y, z + 1)
end

-- Daylight tells an arch from a cave. Where even the sky is dark, the map is unlit.
---@private
function Walk:floats()
    local piece, open = self.piece, self.open
    if open < LEAST_GAP then
        return false
    end
    local is_lit = self:is_daylit(piece.bottom - 1)
    return is_lit and open >= WIDE_LIT_GAP or 2 * open > piece.top - piece.bottom
        and (is_lit or open >= LEAST_DARK_GAP or not self:is_daylit(piece.top + 1))
end

-- A column has one roof: the highest, with the storeys under it.
---@private
function Walk:lift()
    local piece, roof = self.piece, self.roof
    self.piece = false
    if roof then
        roof.bottom = roof.bottom - piece.top <= TALLEST_STOREY and piece.bottom or roof.bottom
    elseif piece.pool then
        self.roof = {material = piece.pool.material, top = piece.pool.top, bottom = piece.bottom}
    elseif not (self.crown and self.crown.top > piece.top
            and piece.top - piece.bottom < THICKEST_BOUGH) then
        self.roof = piece
    end
end

---@private
function Walk:take_solid(high, low)
    if self.piece and self:floats() then
        self:lift()
    end
    local piece = self.piece or {material = self:material(self.dust and high + 1 or high),
        top = high, bottom = low, pool = self.pool, ceiling = self.ceiling, body = false}
    local body = piece.top - BODY_DEPTH
    if body <= high and body >= low then
        piece.body = self:material(body)
    end
    self.piece, piece.bottom, self.open, self.pool = piece, low, 0, false
    self.done = piece.top - low >= THICKEST_ROOF or low < 0
end

---Takes nodes of one kind, beneath the last.
---@param node {kind: string, is_lamp: boolean}
---@param high integer
---@param low integer
function Walk:take(node, high, low)
    local kind = node.kind
    if kind == kinds.UNKNOWN then
        return self:lose_sight()
    end
    self.ceiling = self.ceiling or high
    if node.is_lamp and not (self.lamp or self.pool) and self:shows(high) then
        self.lamp = {material = self:material(high), y = high}
    end
    -- A lamp on a roof must not lend a wide cell its colour.
    if kind == kinds.SOLID and not (node.is_lamp and high == low and not self.piece)
            or kind == kinds.TRUNK and not self.crown and high < self.ceiling then
        self:take_solid(high, low)
    elseif kind == kinds.LIQUID then
        self.pool = self.pool or {material = self:material(high), top = high, bottom = low}
        self.pool.bottom = low
    else
        self.open = self.open + high - low + 1
        if kind == kinds.LEAVES and not self.crown then
            self.crown = {material = self:material(high), top = high, bottom = low}
        elseif kind == kinds.LEAVES and not (self.piece or self.roof) then
            self.crown.bottom = low
        end
    end
    self.dust = kind == kinds.DUST
end

---Notes that the next nodes are not generated.
function Walk:lose_sight()
    local piece = self.piece
    if piece and (self:floats() or not self.pool and piece.top < piece.ceiling
            and (piece.top - piece.bottom < THICKEST_PLATFORM and not piece.pool
                or self.open >= LEAST_GAP and self:is_daylit(piece.bottom - 1))) then
        self:lift()
    end
    self.done = (self.piece or self.pool) and true
    self.ceiling, self.dust = self.done and self.ceiling, false
end

---@private
function Walk:add_surface(surface)
    local ground, roof = self.piece, self.roof
    local pool = ground and ground.pool or not ground and self.pool
    if ground then
        surface.top, surface.ground, surface.ceiling = ground.material, ground.top, ground.ceiling
    elseif pool then
        surface.ground, surface.ceiling = pool.bottom - 1, self.ceiling
    end
    if pool then
        surface.liquid, surface.water = pool.material, pool.top
    end
    if roof then
        surface.roof, surface.roof_bottom, surface.roof_top = roof.material, roof.bottom, roof.top
    end
    return surface
end

---@return RealCell
function Walk:cell()
    local surface = self:add_surface({})
    local ground, roof, crown, lamp = self.piece, self.roof, self.crown, self.lamp
    local rest = {known = next(surface) and WHOLE}
    if roof then
        rest.peak, rest.peak_bottom, rest.peak_top = roof.material, roof.bottom, roof.top
    elseif ground then
        rest.peak, rest.peak_bottom = ground.body or ground.material, RealTile.STANDS
        rest.peak_top = ground.top
    end
    local soil = crown and roof and crown.top > roof.top and roof.top or surface.ground
    if crown and soil and crown.top - soil >= LOWEST_CROWN then
        rest.leaves, rest.share = crown.material, WHOLE
        rest.crown_bottom = min(WHOLE, max(1, crown.bottom - soil))
        rest.crown_top = min(WHOLE, crown.top - soil)
    end
    if lamp then
        rest.lamp, rest.lamp_y = lamp.material, lamp.y
    end
    return {middle = surface, corner = surface, whole = rest}
end

return Walk
