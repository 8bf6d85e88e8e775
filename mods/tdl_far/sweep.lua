-- Walks the areas around each Goanna player, nearest first, taking the players in turn.

local import = ...
local area = import("area")
local channel = import("channel")
local config = import("config")
local provider = import("provider")

local MAP_LIMIT = 30900

---@class Sweep
local Sweep = {}
Sweep.__index = Sweep

---@param max_distance integer nodes; the far rendering distance applies if it is less
---@return Sweep
function Sweep.new(max_distance)
    local radius = math.ceil(math.min(config.rendering_distance, max_distance) / area.NODES)
    return setmetatable({radius = radius, cursors = {}, turn = 0}, Sweep)
end

-- Whether an area is wholly inside the part of the world that can hold blocks.
local function on_map(id)
    local x, y, z = area.origin(id)
    return math.min(x, y, z) * 16 > -MAP_LIMIT and math.max(x, y, z) * 16 + area.NODES < MAP_LIMIT
end

-- The n-th cell of a square spiral, from 0, and its ring.
local function spiral(n)
    local ring = math.floor((math.sqrt(n) + 1) / 2)
    if ring == 0 then
        return 0, 0, 0
    end
    local along = n - (2 * ring - 1) ^ 2
    local x, z = along % (2 * ring) - ring, -ring
    for _ = 1, math.floor(along / (2 * ring)) do
        x, z = -z, x
    end
    return x, z, ring
end

-- The heights worth a look: the player's own, and the ground's, else both sides of sea level.
local function areas_at(x, y, z)
    local source = provider.current()
    local ground = source and provider.sampler_of(source).sample(x, z)
    local found = {}
    for _, height in ipairs({ground or 0, ground or -1, y}) do
        local id = area.of_node(x, height, z)
        found[#found + 1] = id and id ~= found[#found] and on_map(id) and id or nil
    end
    return found
end

---Moves on by one column of areas. A player who enters another area starts again.
---@param is_skipped? fun(player: string): boolean
---@return integer[] areas none when that player's surroundings have all been given
function Sweep:next(is_skipped)
    local listeners, cursors = channel.listeners(is_skipped), {}
    for _, listener in ipairs(listeners) do
        cursors[listener.name] = self.cursors[listener.name]
    end
    self.cursors, self.turn = cursors, self.turn + 1
    local listener = listeners[1] and listeners[self.turn % #listeners + 1]
    local position = listener and listener.position
    local home = position and area.of_node(position.x, position.y, position.z)
    if not home then
        return {}
    end
    local cursor = cursors[listener.name]
    if not cursor or cursor.home ~= home then
        cursor = {home = home, count = 0}
        cursors[listener.name] = cursor
    end
    local dx, dz, ring = spiral(cursor.count)
    if ring > self.radius then
        return {}
    end
    cursor.count = cursor.count + 1
    local x, z = area.centre(home)
    return areas_at(x + dx * area.NODES, position.y, z + dz * area.NODES)
end

return Sweep
