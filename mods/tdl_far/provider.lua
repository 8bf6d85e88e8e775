-- The server's one provider: whatever predicts land that has not been generated.

local import = ...
local config = import("config")
local from_records = import("forest/records")
local log = import("log")
local revision = import("revision")
local sampler = import("sampler")

local DEFAULT_WATER = "mcl_core:water_source"

---@class Provider
---@field name string for the operator
---@field column function
---@field canopy Canopy? for the server thread
---@field water string?
---@field revision string? 40 hex digits; without it there are no tiles
---@field identity string the revision, or else a name that lasts until the server stops
---@field bake {path: string, snapshot: string, trees: string?}? what an async state needs to
---sample it: the folder of a column.lua, and serialized data for that and for the canopy
---@field is_explored boolean? true if it predicts nothing, and has no `column`
---@field sampler Sampler? made on first use, when every node is registered

local provider = {}
local current
local explored = config.real_map.enabled and {is_explored = true, revision = revision.of({}, {})}
    or nil

---@return Provider?
function provider.current()
    return current
end

---@return Provider? source of pack tiles: without a provider, the real map alone
function provider.of_packs()
    if current then
        return current.revision and current or nil
    end
    return explored
end

---@param replacement Provider
function provider.install(replacement)
    replacement.identity = replacement.revision
        or core.sha1(os.time() .. " " .. core.get_us_time() .. tostring(replacement))
    current = replacement
end

---@param source Provider
---@return Sampler
function provider.sampler_of(source)
    if not source.sampler then
        local water = source.water or not core.registered_nodes[DEFAULT_WATER]
            and core.registered_aliases.mapgen_water_source or DEFAULT_WATER
        source.sampler = sampler.new(source.column, core.registered_aliases[water] or water,
            source.canopy)
    end
    return source.sampler
end

---@param source Provider
---@return table? bake what a worker needs to sample it; nil if it is another mod's
function provider.for_workers(source)
    return source.bake and {path = source.bake.path, snapshot = source.bake.snapshot,
        trees = source.bake.trees, identity = source.identity,
        water = provider.sampler_of(source).water}
end

local function optional(value, kind)
    return value == nil or type(value) == kind
end

---Installs the server's provider, replacing the bake, the prediction or an earlier one.
---@param fn fun(x: integer, z: integer, step: integer?): number?, string?, number?, string?
---returns ground Y (nil if unknown), top node, water Y and side node; with `opts.param2`,
---also the top node's param2
---@param opts? {water: string?, revision: string?, param2: boolean?, forest: function?}
---@return boolean accepted
function provider.register(fn, opts)
    opts = opts or {}
    if type(fn) ~= "function" or type(opts) ~= "table" or not optional(opts.water, "string")
            or not (optional(opts.revision, "string") or type(opts.revision) == "number")
            or not optional(opts.forest, "function") then
        log.write("error", "goanna_register_far_surface takes a function and, optionally, " ..
            "a table with the strings water and revision and the function forest; provider ignored")
        return false
    end
    local has_param2 = opts.param2 == true
    provider.install({
        name = "the mod " .. (core.get_current_modname() or "that registered it"),
        -- Other servers give a fifth result other meanings.
        column = function(x, z, step)
            local ground, top, water_y, side, param2 = fn(x, z, step)
            return ground, top, water_y, side, nil, has_param2 and param2 or 0
        end,
        canopy = opts.forest and from_records(opts.forest),
        water = opts.water,
        revision = opts.revision and core.sha1(tostring(opts.revision)),
    })
    return true
end

return provider
