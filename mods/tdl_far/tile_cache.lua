-- Finished version 1 tiles: the latest in memory, the rest in mod storage.

local import = ...
local Lru = import("lru")
local Store = import("store")
local limits = import("config").tiles

local FORMAT = 2

local tile_cache = {}
local memory = Lru.new(limits.in_memory)
local store = Store.new("tile", FORMAT, limits.stored)

---@param version string the revision and the tile's stamp
---@param place string "<step> <tx> <tz>"
---@return string? body
function tile_cache.get(version, place)
    local body = memory:get(version .. place)
    if body then
        return body
    end
    local stored = store:get(place)
    if stored and stored:sub(1, #version) == version then
        body = stored:sub(#version + 1)
        memory:put(version .. place, body)
    end
    return body
end

---Keeps a tile, in place of the same tile of any other version.
---@param version string
---@param place string
---@param body string
function tile_cache.put(version, place, body)
    memory:put(version .. place, body)
    store:put(place, version .. body)
end

---Deletes a few of the stored tiles, while there are any from before this revision.
---@param revision string?
function tile_cache.prune(revision)
    if revision then
        store:keep_to(revision)
    end
end

return tile_cache
