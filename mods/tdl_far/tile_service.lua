-- Answers `surface?`: checks the grant, queues, and works the queue under a budget per step.

local import = ...
local Grid = import("grid")
local changes = import("changes")
local channel = import("channel")
local config = import("config")
local crowding = import("crowding")
local grant = import("grant")
local log = import("log")
local provider = import("provider")
local tally = import("tally")
local tile_cache = import("tile_cache")

local REQUEST = "^surface%? 1 (%x+) (%d+) (%-?%d+) (%-?%d+)$"
local STEPS = {[4] = true, [8] = true, [16] = true, [64] = true, [128] = true}
local MAX_COORDINATE = 512

local limits = config.tiles
local service = {verb = "surface?"}
local queue = {}

local function gap(position, tile, width)
    return math.max(tile * width - position, 0, position - (tile + 1) * width)
end

local function granted(player, step, tx, tz)
    local position = channel.position_of(player)
    local width = step * Grid.TILE_EDGE
    return position and math.sqrt(gap(position.x, tx, width) ^ 2 + gap(position.z, tz, width) ^ 2)
        <= grant.provider_distance(player)
end

local function has_room(player, place)
    local waiting = 0
    for _, request in ipairs(queue) do
        if request.player == player then
            if request.place == place then
                return false
            end
            waiting = waiting + 1
        end
    end
    return waiting < limits.player_requests and #queue < limits.server_requests
end

local function keep_only(wanted)
    local kept = {}
    for _, request in ipairs(queue) do
        kept[#kept + 1] = wanted(request) and request or nil
    end
    queue = kept
end

local function drop_other_revisions(revision)
    if queue[1] and queue[1].revision ~= revision then
        keep_only(function(request) return request.revision == revision end)
    end
end

function service.request(player, message)
    local source = provider.current()
    local revision, step, tx, tz = message:match(REQUEST)
    if not (limits.enabled and source and revision and revision == source.revision) then
        return
    end
    step, tx, tz = tonumber(step), tonumber(tx), tonumber(tz)
    if not STEPS[step] or math.max(math.abs(tx), math.abs(tz)) > MAX_COORDINATE then
        return
    end
    drop_other_revisions(revision)
    local place = ("%d %d %d"):format(step, tx, tz)
    if not granted(player, step, tx, tz) then
        tally.tiles_refused = tally.tiles_refused + 1
    elseif has_room(player, place) then
        crowding.note_request(player)
        queue[#queue + 1] =
            {player = player, revision = revision, place = place, step = step, tx = tx, tz = tz}
    end
end

function service.forget(player)
    keep_only(function(request) return request.player ~= player end)
end

-- Returns whether the tile was finished within the budget.
local function sample(request, sampler, budget)
    request.tile = request.tile
        or Grid.for_tile(sampler.sample, request.step, request.tx, request.tz)
    local faults, finished = sampler.faults, false
    while not finished and budget.columns > 0 do
        finished = request.tile:advance()
        budget.columns = core.get_us_time() < budget.deadline and budget.columns - 1 or 0
    end
    if sampler.faults > faults then
        request.faulty = true
        log.fault("the far surface provider failed", sampler.last_fault)
    end
    return finished
end

-- Returns whether the request is settled, and the body to send if there is one.
local function work_on(request, source, budget)
    local width = request.step * Grid.TILE_EDGE
    local version = ("%s %.0f "):format(
        request.revision, changes.stamp_in(request.tx * width, request.tz * width, width))
    if version ~= request.version then -- What was sampled before a change is void.
        request.version, request.tile = version, nil
    end
    local body = not request.tile and tile_cache.get(version, request.place)
    if body then
        tally.tiles_from_memory = tally.tiles_from_memory + 1
        return true, body
    end
    if not sample(request, provider.sampler_of(source), budget) then
        return false
    end
    body, tally.tiles_after_waiting = request.tile:body(), tally.tiles_after_waiting + 1
    if not body then
        log.fault("tile not sent", request.place .. " has more than 254 materials")
    elseif not request.faulty then -- A fault may pass, so its holes are not kept.
        tile_cache.put(version, request.place, body)
    end
    return true, body
end

function service.report(report)
    report.queues[#report.queues + 1] = "version 1 tiles " .. #queue
end

function service.step()
    local source = provider.current()
    tile_cache.prune(source and source.revision)
    if not queue[1] then
        return
    end
    drop_other_revisions(source.revision)
    local budget = {columns = limits.step_columns,
        deadline = core.get_us_time() + limits.step_us * crowding.public_share()}
    for _ = 1, math.min(limits.step_replies, #queue) do
        -- Off the queue while worked on, so that an error cannot block the line for ever.
        local request = table.remove(queue, 1)
        local settled, body = work_on(request, source, budget)
        if not settled then
            table.insert(queue, 1, request)
        elseif body then
            channel.send(("surface %s 1 %s %s "):format(
                request.player, request.revision, request.place) .. body)
        end
        if not settled or core.get_us_time() >= budget.deadline then
            return
        end
    end
end

return service
