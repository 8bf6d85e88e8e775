-- One player's private channel: reads its requests and writes its replies, a turn at a time.

local import = ...
local Fifo = import("fifo")
local Flow = import("flow")
local SummaryOrders = import("summary_orders")
local TileOrders = import("tile_orders")
local changes = import("changes")
local channel = import("channel")
local config = import("config")
local grant = import("grant")
local meter = import("meter")
local square = import("square")
local tally = import("tally")

local VERSION = "1"
-- Opens a line for summaries alone, on a server that has no provider.
local NO_REVISION = "0"
local MAX_INBOX_BYTES, INBOX_ENTRY_BYTES = 131072, 32
local TURN_INBOX_BYTES = 512
-- What a line does in its turns. Starting a summary costs as much as sending a message of tiles.
local ROUND = {"read", "start_summary", "write"}
local RARE_ROUND = {"read", "write", "read", "write", "start_summary", "write"}

---@class PackLine
---@field player string
---@field name string? the channel's
---@field openings integer in this step
---@field tiles TileOrders? nil while the line is closed
---@field summaries SummaryOrders?
local PackLine = {}
PackLine.__index = PackLine

---@param player string
---@param on_ready function called when a summary can be sent
---@return PackLine
function PackLine.new(player, on_ready)
    return setmetatable({player = player, on_ready = on_ready, sent_bytes = 0, openings = 0,
        place = 0, load = {passes = 0}, flow = Flow.new(config.packs.rate)}, PackLine)
end

---Forgets every request, and tells the client why.
---@param reason string? nil says nothing
function PackLine:close(reason)
    tally.lines_closed = tally.lines_closed + (reason and self.inbox and 1 or 0)
    self.inbox, self.tiles, self.summaries, self.farewell = nil, nil, nil, reason
end

function PackLine:leave()
    self:close(nil)
    if self.channel then
        self.channel:leave()
    end
    self.name, self.channel = nil, nil
end

---@param name string a channel
---@param message string an `open`
---@param maker Maker? nil if there are no packs now
function PackLine:open(name, message, maker)
    if name ~= self.name then
        self:leave()
        self.name, self.channel = name, core.mod_channel_join(name)
    end
    self.flow:restart()
    local version, revision = message:match("^open (%d+) (%x+)")
    if revision == NO_REVISION and maker and maker.source.is_explored then
        maker = nil
    end
    if version ~= VERSION then
        return self:close("version")
    elseif revision ~= (maker and maker.source.revision or NO_REVISION) then
        return self:close("revision")
    end
    self.inbox, self.inbox_bytes, self.farewell = Fifo.new(), 0, nil
    self.tiles = maker and TileOrders.new(maker)
    self.summaries = SummaryOrders.new(self.player, self.load, self.on_ready)
    self.heard = changes.latest()
end

---Takes any message but an `open`. All but an `ack` wait for the line's turn.
---@param message string
---@param lag number seconds that the server has lately been late by
function PackLine:hear(message, lag)
    local receipt, pause_ms = message:match("^ack (%d+) (%d+)")
    if receipt then
        self.flow:acknowledge(tonumber(receipt), tonumber(pause_ms) / 1000 + lag)
    elseif self.inbox and self.inbox_bytes > MAX_INBOX_BYTES then
        self:close("overflow")
    elseif self.inbox then
        self.inbox:push(message)
        self.inbox_bytes = self.inbox_bytes + #message + INBOX_ENTRY_BYTES
    end
end

---@private
function PackLine:obey(message, position)
    local verb = message:match("^%l*")
    if not position then
        return "absent"
    elseif verb == "want" and self.tiles then
        return self.tiles:want(message, position, grant.provider_distance(self.player))
    elseif verb == "drop" and self.tiles then
        self.tiles:drop(message)
    elseif verb == "sum" then
        return self.summaries:want(message, position)
    end
end

---@private
function PackLine:read()
    if not (self.inbox and self.inbox:peek()) then
        return false
    end
    local position = channel.position_of(self.player)
    local stop_at = math.max(0, self.inbox_bytes - TURN_INBOX_BYTES)
    local fault
    repeat
        local message = self.inbox:pop()
        self.inbox_bytes = self.inbox_bytes - #message - INBOX_ENTRY_BYTES
        fault = self:obey(message, position)
    until fault or self.inbox_bytes <= stop_at
    if fault then
        self:close(fault)
    end
    return true
end

-- Names the finest squares that the player could ask for, so it tells no more than a tile would.
local function describe(change, position, distance)
    for level = 0, square.TOP_LEVEL do
        local x0, z0 = square.index(level, change.x0), square.index(level, change.z0)
        local x1, z1 = square.index(level, change.x1), square.index(level, change.z1)
        if square.any_within(level, x0, z0, x1, z1, position, distance) then
            return ("%d,%d,%d %d,%d,%d"):format(level, x0, z0, level, x1, z1)
        end
    end
end

---@private
function PackLine:take_change()
    local change = self.tiles and changes.after(self.heard)
    local position = change and channel.position_of(self.player)
    while change and position do
        self.heard = change.stamp
        local fields = describe(change, position, grant.provider_distance(self.player))
        if fields then
            return fields
        end
        change = changes.after(self.heard)
    end
end

---@private
function PackLine:send(verb, fields)
    if fields then
        local message = verb .. " " .. self.flow:send(#fields) .. " " .. fields
        self.sent_bytes = self.sent_bytes + #message
        tally.private_bytes = tally.private_bytes + #message
        meter.waking(self.channel.send_all, self.channel, message)
    end
    return fields ~= nil
end

-- Tiles and summaries alternate, so that neither holds the other up.
---@private
function PackLine:write(is_rare)
    local room = self.flow:room(is_rare)
    if room and not self.summaries then
        local farewell = self.farewell
        self.farewell = nil
        return self:send("closed", farewell)
    elseif not room then
        return false
    end
    self.summary_first = not self.summary_first
    local has_told = self:send("changed", self:take_change()) -- News must not displace tiles.
    return self.summary_first and self:send("summary", self.summaries:take())
        or self.tiles and self:send("tiles", self.tiles:take(room))
        or self:send("summary", self.summaries:take()) or has_told
end

---@private
function PackLine:start_summary()
    return self.summaries and self.summaries:start_next()
end

---Does one thing, so that a step overruns its time by little. When time is short, the horizon has
---it all.
---@param is_rare boolean whether the server lacks the time for all lines
---@return boolean busy whether there was anything to do
function PackLine:take_turn(is_rare)
    if is_rare and self.tiles and self.tiles:has_horizon_ready() and self:write(true) then
        return true
    end
    local round = is_rare and RARE_ROUND or ROUND
    for _ = 1, #round do
        self.place = self.place % #round + 1
        if self[round[self.place]](self, is_rare) then
            return true
        end
    end
    return false
end

return PackLine
