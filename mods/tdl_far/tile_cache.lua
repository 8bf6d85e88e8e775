-- Finished tiles of a revision: the latest in memory, the rest in mod storage.

local import = ...
local Lru = import("lru")
local Store = import("store")
local limits = import("config").tiles

local FORMAT = 1

local tile_cache = {}
local memory = Lru.new(limits.in_memory)
local store = Store.new("tile", FORMAT, limits.stored)

---@param revision string
---@param place string "<step> <tx> <tz>"
---@return string? body
function tile_cache.get(revision, place)
    local body = memory:get(revision .. place)
    if body then
        return body
    end
    local stored = store:get(place)
    if stored and stored:sub(1, #revision) == revision then
        body = stored:sub(#revision + 1)
        memory:put(revision .. place, body)
    end
    return body
end

---Keeps a tile, in place of the same tile of any other revision.
---@param revision string
---@param place string
---@param body string
function tile_cache.put(revision, place, body)
    memory:put(revision .. place, body)
    store:put(place, revision .. body)
end

return tile_cache
