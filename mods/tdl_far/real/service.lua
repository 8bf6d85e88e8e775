-- Keeps the real map up to date, within its part of each step. See doc/real-map.md.

local import = ...
local Reading = import("real/reading")
local area = import("area")
local backfill = import("backfill")
local backlog = import("real/backlog")
local block_index = import("block_index")
local changes = import("changes")
local config = import("config")
local crowding = import("crowding")
local folder = import("real/folder")
local log = import("log")
local meter = import("meter")
local passes = import("passes")
local worker = import("worker")

-- Of edits, and of new land, so that neither waits for the other.
local MAX_READINGS = 2
local CHECK_INTERVAL_US = 2e6

local service = {topic = "real map"}
local edits, lands, finished = {}, {}, {}
local is_storing, check_at, turn = false, 0, 0
local is_wanted_elsewhere = function() return false end

---Has new land wait while players wait for the workers.
---@param is_busy fun(): boolean
function service.yield_to(is_busy)
    is_wanted_elsewhere = is_busy
end

local function tell(reading, changed, first)
    local low, high = {x = math.huge, z = math.huge}, {x = -math.huge, z = -math.huge}
    for i, tile in ipairs(reading.tiles) do
        if changed[first + i] or reading.chore.is_resumed then
            low.x, high.x = math.min(low.x, tile.x * 16), math.max(high.x, tile.x * 16 + 15)
            low.z, high.z = math.min(low.z, tile.z * 16), math.max(high.z, tile.z * 16 + 15)
            -- Nearer players draw summaries over the tiles.
            for y = tile.low, reading.chore.is_edit and tile.high or tile.low - 1 do
                passes.schedule((area.of_block(tile.x, y, tile.z)))
            end
        end
    end
    if low.x <= high.x then
        changes.add_real(low, high)
    end
end

-- One worker writes at a time, since coarse sheets are shared.
local function store()
    local readings, tiles = finished, {}
    finished = {}
    for _, reading in ipairs(readings) do
        if reading.tiles[1] and folder.admits(reading.chore.name) then
            folder.note(reading.chore.name)
        else
            reading.tiles = {}
        end
        table.move(reading.tiles, 1, #reading.tiles, #tiles + 1, tiles)
    end
    local function conclude(ok, changed)
        local first = 0
        is_storing = false
        for _, reading in ipairs(readings) do
            backlog.finish(reading.chore)
            tell(reading, ok and changed or {}, first)
            first = first + #reading.tiles
        end
        if not ok then
            log.fault("the real map is not stored", changed)
        end
    end
    if not tiles[1] then
        return conclude(true, {})
    end
    is_storing = true
    worker.run("real_store", {folder = folder.path, tiles = tiles}, conclude)
end

local function advance(readings, deadline)
    for _, reading in ipairs(readings) do
        reading:advance(deadline)
    end
    for i = #readings, 1, -1 do
        finished[#finished + 1] = readings[i]:is_finished() and table.remove(readings, i) or nil
    end
    local chore = #readings < MAX_READINGS and #finished < MAX_READINGS
        and backlog.take(readings == edits)
    if chore and folder.admits(chore.name) then
        readings[#readings + 1] = Reading.new(chore, folder.path)
    elseif chore then
        backlog.finish(chore)
    end
end

function service.step(dtime)
    if dtime > config.summaries.lag or crowding.must_yield(service.topic) then
        return
    end
    local budget = config.real_map.step_us
    local deadline = meter.clock() + math.max(budget - meter.used(), budget / 3)
    if core.get_us_time() >= check_at then
        check_at = core.get_us_time() + CHECK_INTERVAL_US
        folder.check()
    end
    -- Edits go first in three steps of four.
    turn = (turn + 1) % 4
    for _, readings in ipairs(turn == 0 and {lands, edits} or {edits, lands}) do
        if readings == edits or not is_wanted_elsewhere() then
            advance(readings, deadline)
        end
    end
    if finished[1] and not is_storing then
        store()
    end
end

function service.report(report)
    report.queues[#report.queues + 1] = ("real map areas %d (%d of %d are stored)"):format(
        backlog.size(), folder.areas(), config.real_map.areas)
end

-- Whoever digs or builds shows that there is land, though it be older than the index.
local function find_land(pos)
    local x, y, z = math.floor(pos.x / 16), math.floor(pos.y / 16), math.floor(pos.z / 16)
    local id = not block_index.has(x, y, z) and area.of_block(x, y, z)
    if id then
        backfill.consider(id)
    end
end

---Registers the callbacks. Call at load time.
function service.start()
    backlog.resume()
    core.register_on_mods_loaded(function() log.guard(service.topic, folder.describe_game) end)
    core.register_on_shutdown(backlog.save)
    for _, register in ipairs({core.register_on_dignode, core.register_on_placenode}) do
        register(function(pos) log.guard(service.topic, find_land, pos) end)
    end
end

return service
