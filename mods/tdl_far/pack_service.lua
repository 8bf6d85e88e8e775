-- Serves packs: owns the private lines, and shares the step's time fairly between them.

local import = ...
local Maker = import("maker")
local PackLine = import("pack_line")
local channel = import("channel")
local crowding = import("crowding")
local limits = import("config").packs
local log = import("log")
local meter = import("meter")
local page_keeper = import("page_keeper")
local passes = import("passes")
local prewarm = import("prewarm")
local provider = import("provider")
local real_map = import("real/service")
local summary_service = import("summary_service")

local CHANNEL_PATTERN = "^goanna:p:" .. ("%x"):rep(32) .. "$"
local MAX_REQUEST_BYTES = 1024
-- Of the step's time, packs and summaries each get this much whatever the other takes.
local LEAST_SHARE = 1 / 3
-- The step's time is for this many lines. More would spend a fixed time on their requests alone.
local USUAL_CROWD = 32
local MAX_STEP_OPENINGS = 4
local STEP_SECONDS = tonumber(core.settings:get("dedicated_server_step")) or 0.09
local LAG_FADING = 0.9

local service = {topic = "packs"}
local lines, line_of_player, line_of_channel = {}, {}, {}
local maker, turn, own_us = nil, 0, 0
-- By how many seconds steps have lately been late.
local lag = 0

-- Returns whether there was time for all.
local function take_turns(some, deadline)
    local idle = 0
    while idle < #some and meter.clock() < deadline do
        turn = turn + (#some > 1 and 1 or 0)
        local line = some[turn % #some + 1]
        local ok, busy = pcall(line.take_turn, line, crowding.is_crowded())
        if not ok then
            log.fault("packs not sent", busy)
            line:close("failed")
        end
        idle = ok and busy and 0 or idle + 1
    end
    return idle == #some
end

local function make(some, deadline)
    local customers = {}
    for _, line in ipairs(some) do
        customers[#customers + 1] = line.tiles
    end
    maker:work(customers, limits.worker_tiles, deadline)
end

local function unanswered()
    local count = 0
    for _, line in ipairs(lines) do
        count = count + (line.tiles and line.tiles.count or 0)
    end
    return count
end

local function step_us()
    return limits.step_us * math.max(1, #lines / USUAL_CROWD)
end

local function next_deadline()
    return meter.clock() + math.max(step_us() - meter.used(), step_us() * LEAST_SHARE - own_us)
end

---@param some PackLine[] all lines, or one
local function serve(some)
    local began, deadline = meter.clock(), next_deadline()
    if deadline <= began then
        return false
    elseif maker and some == lines then -- First, or a busy server would leave its workers idle.
        make(some, (began + deadline) / 2)
    end
    local had_time = take_turns(some, deadline)
    if maker then
        make(some, deadline)
    end
    if maker and some == lines and unanswered() < limits.worker_tiles / 4 then
        -- Workers take jobs in order, so summaries would wait behind all of these.
        local share = passes.are_awaited() and 1 / 32 or 1 / 2
        maker:work(prewarm.customers(), math.ceil(limits.worker_tiles * share), deadline)
    end
    own_us = own_us + meter.clock() - began
    return had_time
end

local function serve_all()
    serve(lines)
end

local function follow_provider()
    local source = provider.of_packs()
    if source == (maker and maker.source) then
        return
    end
    maker = source and Maker.new(source, serve_all)
    page_keeper.begin(maker)
    prewarm.begin(maker)
    for _, line in ipairs(lines) do
        line:close("revision")
    end
end

local function open(player, name, message)
    follow_provider()
    local line = line_of_player[player]
    if not line then
        line = PackLine.new(player, function() take_turns({line}, next_deadline()) end)
        lines[#lines + 1], line_of_player[player] = line, line
    elseif line.openings >= MAX_STEP_OPENINGS then
        return line
    elseif line.name then
        line_of_channel[line.name] = nil
    end
    line.openings = line.openings + 1
    line_of_channel[name] = line
    line:open(name, message, maker)
    return line
end

---Takes a message from any channel but the public one.
---@param player string
---@param name string the channel's
---@param message string
function service.hear(player, name, message)
    local line = line_of_channel[name]
    if line and line.player ~= player or not (line or name:find(CHANNEL_PATTERN)) then
        return
    elseif #message > MAX_REQUEST_BYTES then
        return line and line:close("malformed")
    elseif message:find("^open ") and channel.position_of(player) then
        line = open(player, name, message)
    elseif line then
        line:hear(message, lag)
    end
    serve({line})
end

function service.forget(player)
    local line = line_of_player[player]
    if line then
        line_of_player[player], line_of_channel[line.name] = nil, nil
        table.remove(lines, table.indexof(lines, line))
        line:leave()
    end
end

function service.report(report)
    for i, line in ipairs(lines) do
        report.clients[i] = {player = line.player, bytes = line.sent_bytes,
            tiles = line.tiles and line.tiles.count or 0,
            summaries = line.summaries and line.summaries:count() or 0}
    end
    report.queues[#report.queues + 1] = "pack tiles " .. unanswered()
end

function service.step(dtime)
    own_us, lag = 0, math.max(dtime - STEP_SECONDS, lag * LAG_FADING)
    follow_provider()
    page_keeper.step()
    local had_time, waiting = serve(lines), 0
    for _, line in ipairs(lines) do
        line.openings, waiting = 0, waiting + (line.tiles and line.tiles.count > 0 and 1 or 0)
    end
    crowding.note_step(waiting, had_time)
end

passes.listen_for_real(function(id, is_reshaped)
    for _, line in ipairs(lines) do
        local position = line.summaries and channel.position_of(line.player)
        if position then
            line.summaries:tell(id, position, is_reshaped)
        end
    end
end)

real_map.yield_to(function() return unanswered() >= limits.worker_tiles / 4 end)

summary_service.share_with({
    serves = function(player) return line_of_player[player] ~= nil end,
    spare_us = function()
        local share = unanswered() > 0 and LEAST_SHARE or 1 - LEAST_SHARE
        return lines[1] and step_us() * share or math.huge
    end,
})

return service
