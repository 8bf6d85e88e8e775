-- Paces one player's packs. The engine's send queue has no limit and chat waits in it too, so
-- the window holds only what the link is seen to deliver in a round trip and a little more.
-- The rate is measured as in BBR (Cardwell and others, 2016).

local import = ...
local Fifo = import("fifo")

local FIRST_WINDOW, MIN_WINDOW, MAX_WINDOW = 16384, 4096, 1048576
local MIN_MESSAGE_BYTES, MAX_MESSAGE_BYTES = 1024, 12288
local OVERHEAD_BYTES = 96
-- How long other messages may have to wait behind packs. The engine sends a packet again after
-- as little as 0.1 s, so a longer queue would fill up with repeats.
local QUEUE_SECONDS = 0.03
local CALM_SECONDS = QUEUE_SECONDS / 4
-- After this long without traffic the round trip is measured afresh, as the route may differ.
local IDLE_SECONDS = 2
local MAX_PAUSE_SECONDS = 1
local BURST_SECONDS = 0.25
local RATE_FALL = 0.25
local RESTART_INTERVAL_SECONDS = 10
local MAX_RECEIPT = 999999999

local max, min = math.max, math.min

---@class Flow
local Flow = {}
Flow.__index = Flow

local function seconds()
    return core.get_us_time() / 1e6
end

local function forget_link(self)
    self.unacknowledged, self.by_receipt, self.in_flight = Fifo.new(), {}, 0
    self.window, self.rate, self.round_trip, self.delivered = FIRST_WINDOW, 0, math.huge, 0
    self.delivered_at = seconds()
end

---@param allowed_rate number bytes a second
---@return Flow
function Flow.new(allowed_rate)
    local self = setmetatable({allowed_rate = allowed_rate, credit = allowed_rate * BURST_SECONDS,
        credited_at = seconds(), restarted_at = -math.huge}, Flow)
    forget_link(self)
    return self
end

---Stops waiting for acknowledgements, unless a client is using this to do without them.
function Flow:restart()
    if self.in_flight > 0 and seconds() - self.restarted_at >= RESTART_INTERVAL_SECONDS then
        self.restarted_at = seconds()
        forget_link(self)
    end
end

---@param is_rare boolean whether the next turn is far off, so that this one should fill the window
---@return integer? bytes how long the next message should be; nil if none may go now
function Flow:room(is_rare)
    local now = seconds()
    self.credit = min(self.credit + (now - self.credited_at) * self.allowed_rate,
        self.allowed_rate * BURST_SECONDS)
    self.credited_at = now
    if self.credit > 0 and self.in_flight < self.window then
        local bytes = is_rare and self.window - self.in_flight or self.window / 6
        return max(MIN_MESSAGE_BYTES, min(MAX_MESSAGE_BYTES, bytes, self.credit))
    end
end

---Counts a message as sent.
---@param bytes integer
---@return integer receipt random, so that only a client that has the message can quote it
function Flow:send(bytes)
    local now, receipt = seconds(), math.random(MAX_RECEIPT)
    while self.by_receipt[receipt] do
        receipt = receipt % MAX_RECEIPT + 1
    end
    if self.in_flight == 0 then
        self.round_trip = now - self.delivered_at > IDLE_SECONDS and math.huge or self.round_trip
        self.delivered_at = now
    end
    bytes = bytes + OVERHEAD_BYTES
    self.credit, self.in_flight = self.credit - bytes, self.in_flight + bytes
    local message = {receipt = receipt, bytes = bytes, sent_at = now, delivered = self.delivered,
        delivered_at = self.delivered_at, tests_link = self.in_flight * 2 >= self.window}
    self.by_receipt[receipt] = message
    self.unacknowledged:push(message)
    return receipt
end

---@private
function Flow:adapt(message, bytes, pause)
    local now = seconds()
    local rate = (self.delivered - message.delivered) / max(now - message.delivered_at, 0.001)
    if rate > self.rate then
        self.rate = rate
    elseif message.tests_link then
        self.rate = self.rate + (rate - self.rate) * RATE_FALL
    end
    local round_trip = max(0, now - message.sent_at - pause)
    self.round_trip = min(self.round_trip, round_trip)
    local window = self.rate * (self.round_trip + pause + QUEUE_SECONDS)
    if message.tests_link and round_trip - self.round_trip < CALM_SECONDS then
        window = max(window, self.window + bytes)
    end
    if message.tests_link or window > self.window then
        self.window = max(MIN_WINDOW, min(MAX_WINDOW, window))
    end
    self.delivered_at = now
end

---Counts a message, and all before it, as delivered.
---@param receipt integer
---@param pause number seconds that a message may lie unanswered, and its answer unread
function Flow:acknowledge(receipt, pause)
    local last, before = self.by_receipt[receipt], self.delivered
    if not last then
        return
    end
    repeat
        local message = self.unacknowledged:pop()
        self.by_receipt[message.receipt] = nil
        self.in_flight = self.in_flight - message.bytes
        self.delivered = self.delivered + message.bytes
    until message == last
    self:adapt(last, self.delivered - before, min(pause, MAX_PAUSE_SECONDS))
end

return Flow
