-- Finds land near players that was generated before the index, or while this mod was off.
-- A mapchunk is generated whole, so loading its middle block settles all of it.

local import = ...
local Fifo = import("fifo")
local Lru = import("lru")
local Sweep = import("sweep")
local area = import("area")
local block_index = import("block_index")
local channel = import("channel")
local grant = import("grant")
local limits = import("config").summaries
local map_watch = import("map_watch")
local provider = import("provider")
local real_folder = import("real/folder")

-- Land farther out is probed only when a client asks for it.
local MAX_SWEEP_NODES = 512
local MAX_WAITING_AREAS = 1024 -- For each player.
local REMEMBERED_AREAS = 16384
local REMEMBERED_CHUNKS = 4096
local MAP_LIMIT_BLOCKS = 1936
local NOBODY = ""
local AXES = {"x", "y", "z"}
local SIDES = {{x = 1, z = 0}, {x = -1, z = 0}, {x = 0, z = 1}, {x = 0, z = -1}}

local floor = math.floor
local backfill = {}
local seen_areas, probed_chunks = Lru.new(REMEMBERED_AREAS), Lru.new(REMEMBERED_CHUNKS)
-- The areas that each player has mentioned, and the players who have any, in turn.
local waiting, turns, chunks = {}, Fifo.new(), {}
local sweep = Sweep.new(MAX_SWEEP_NODES)

local function chunk_size()
    if core.get_mapgen_chunksize then
        return core.get_mapgen_chunksize()
    end
    local edge = math.max(1, floor(tonumber(core.get_mapgen_setting("chunksize")) or 5))
    return {x = edge, y = edge, z = edge}
end

-- Lists the mapchunks that overlap an area, by their lowest blocks.
local function chunks_of(id, size)
    local origin, first, found = {area.origin(id)}, {}, {}
    for i, axis in ipairs(AXES) do
        -- The chunk grid is centred on the world's origin.
        first[i] = origin[i] - (origin[i] + floor(size[axis] / 2)) % size[axis]
    end
    for z = first[3], origin[3] + area.EDGE - 1, size.z do
        for y = first[2], origin[2] + area.EDGE - 1, size.y do
            for x = first[1], origin[1] + area.EDGE - 1, size.x do
                found[#found + 1] = {x = x, y = y, z = z, size = size}
            end
        end
    end
    return found
end

-- Where explored land is all there is to show, the search follows it to the end of the grant.
local function follow(chunk, middle)
    local source = provider.of_packs()
    if not (source and source.is_explored) or real_folder.is_scanned() or middle.y < 0 then
        return
    end
    local listeners = channel.listeners()
    for _, side in ipairs(SIDES) do
        local id = area.of_node(middle.x + side.x * chunk.size.x * 16, middle.y,
            middle.z + side.z * chunk.size.z * 16)
        for _, listener in ipairs(id and listeners or {}) do
            if area.within(id, listener.position, grant.rendering_distance(listener.name)) then
                backfill.consider(id, listener.name)
            end
        end
    end
end

-- Returns whether the map had to be asked.
local function probe(chunk)
    local middle, minp, maxp = {}, {}, {}
    for _, axis in ipairs(AXES) do
        local block = chunk[axis] + floor(chunk.size[axis] / 2)
        if math.abs(block) > MAP_LIMIT_BLOCKS then
            return false
        end
        middle[axis] = block * 16 + 8
        minp[axis], maxp[axis] = chunk[axis] * 16, (chunk[axis] + chunk.size[axis]) * 16 - 1
    end
    local key = ("%d %d %d"):format(chunk.x, chunk.y, chunk.z)
    if block_index.has(chunk.x, chunk.y, chunk.z) then
        follow(chunk, middle)
        return false
    elseif probed_chunks:get(key) then
        return false
    end
    probed_chunks:put(key, true)
    core.load_area(middle)
    if core.get_node(middle).name ~= "ignore" then
        map_watch.add(minp, maxp)
        follow(chunk, middle)
    end
    return true
end

---Has an area looked at, once. Past the limit, it waits until it is mentioned again.
---@param id integer
---@param player string? on whose behalf, if not the server's own
function backfill.consider(id, player)
    player = player or NOBODY
    local areas = waiting[player]
    if areas and areas:size() >= MAX_WAITING_AREAS or seen_areas:get(id) then
        return
    elseif not areas then
        areas = Fifo.new()
        waiting[player] = areas
        turns:push(player)
    end
    seen_areas:put(id, true)
    areas:push(id)
end

---@param player string who has left
function backfill.forget(player)
    local areas = waiting[player]
    while areas and areas:peek() do
        seen_areas:remove(areas:pop())
    end
    waiting[player] = nil
    turns:keep_only(function(other) return other ~= player end)
end

local function take_area()
    local player = turns:pop()
    local id = waiting[player]:pop()
    if waiting[player]:peek() then
        turns:push(player)
    else
        waiting[player] = nil
    end
    return id
end

---@param deadline number microseconds
---@param asks fun(player: string): boolean whether a player asks for all the land nearby anyway
function backfill.step(deadline, asks)
    local probes = limits.step_probes
    if probes > 0 and not turns:peek() then
        for _, id in ipairs(sweep:next(asks)) do
            backfill.consider(id)
        end
    end
    while probes > 0 and (chunks[1] or turns:peek()) and core.get_us_time() < deadline do
        if not chunks[1] then
            chunks = chunks_of(take_area(), chunk_size())
        end
        probes = probes - (probe(table.remove(chunks)) and 1 or 0)
    end
end

return backfill
