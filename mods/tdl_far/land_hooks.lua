-- The hooks for mods that change the land while the server runs.

local import = ...
local changes = import("changes")
local config = import("config")
local log = import("log")
local map_watch = import("map_watch")
local provider = import("provider")
local worker = import("worker")

local MAX_RESHAPED_BLOCKS = 32768
local MAX_SAMPLED_PLACES = 4096

local hooks = {}

local function is_number(value)
    return type(value) == "number" and value == value
end

local function is_place(value)
    return type(value) == "table" and is_number(value.x) and is_number(value.z)
end

local function refuse(hook, reason)
    log.fault("tdl_far." .. hook, reason)
    return false
end

---Says that the provider now answers differently between two corners.
---@param minp {x: number, z: number}
---@param maxp {x: number, z: number}
---@return boolean accepted
function hooks.surface_changed(minp, maxp)
    if not (is_place(minp) and is_place(maxp)) then
        return refuse("surface_changed", "it takes two positions")
    end
    changes.add(minp, maxp)
    return true
end

---Says that generated land has changed enough to be seen from afar.
---@param minp {x: number, y: number, z: number}
---@param maxp {x: number, y: number, z: number}
---@return boolean accepted
function hooks.map_changed(minp, maxp)
    if not (is_place(minp) and is_place(maxp) and is_number(minp.y) and is_number(maxp.y)) then
        return refuse("map_changed", "it takes two positions")
    end
    local blocks = 1
    for _, axis in ipairs({"x", "y", "z"}) do
        local nodes = maxp[axis] - minp[axis]
        local is_valid = nodes >= 0 and math.abs(minp[axis]) < 2 ^ 16
        blocks = blocks * (is_valid and nodes / 16 + 1 or math.huge)
    end
    if blocks > MAX_RESHAPED_BLOCKS then
        return refuse("map_changed", ("it takes the lowest and highest corners of at most %d "
            .. "mapblocks"):format(MAX_RESHAPED_BLOCKS))
    end
    if config.far_rendering then
        map_watch.reshaped(minp, maxp)
    end
    return true
end

---Has a worker sample the bake, as it would for a tile.
---@param places {x: integer, z: integer}[]
---@param step integer
---@param on_done fun(heights: (integer|false)[]?) called in a later step; with nil after a fault
---@return boolean accepted false, with nothing logged, if the bake is not being served
function hooks.sample_heights(places, step, on_done)
    if type(places) ~= "table" or #places > MAX_SAMPLED_PLACES or not is_number(step)
            or type(on_done) ~= "function" then
        return refuse("sample_heights",
            ("it takes up to %d places, a step and a function"):format(MAX_SAMPLED_PLACES))
    end
    local source = provider.current()
    if not (source and source.bake) then
        return false
    end
    worker.run("heights", {bake = provider.for_workers(source), places = places, step = step},
        function(ok, heights) on_done(ok and heights or nil) end)
    return true
end

return hooks
