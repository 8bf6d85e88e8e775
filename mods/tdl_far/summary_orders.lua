-- The summaries of real land that one pack client is owed.

local import = ...
local Fifo = import("fifo")
local Pass = import("pass")
local area = import("area")
local backfill = import("backfill")
local grant = import("grant")
local passes = import("passes")
local summary = import("summary")

local REQUEST = "^sum (%-?%d+) (%-?%d+) (%-?%d+)$"
local MAX_ORDERS = 512
-- A client asks again for what it still wants. A crowded server would otherwise work through land
-- that a flying player left long ago.
local ORDER_LIFE_US, SWEEP_INTERVAL_US = 60e6, 10e6
-- Those being made or waiting to be sent, for one player; and being made, for all.
local MAX_PLAYER_SUMMARIES, MAX_SERVER_PASSES = 8, 64
-- Around the player the engine sends the blocks themselves, so an area with more unread blocks
-- than this is answered as it is stored, and again once they are read. Farther ones are read first.
local LIVE_DISTANCE, MAX_AWAITED_BLOCKS = 32, 16
-- Farther out, tiles show the real map.
local NEWS_DISTANCE = 640
-- As far as a client keeps summaries. One of the old ground would hide the new tiles.
local RESHAPED_NEWS_DISTANCE = 4096

local server_passes = 0

---@class SummaryOrders
local SummaryOrders = {}
SummaryOrders.__index = SummaryOrders

---@param player string
---@param load {passes: integer} the player's, which outlasts the opening of another line
---@param on_ready function called when there is something new to take
---@return SummaryOrders
function SummaryOrders.new(player, load, on_ready)
    return setmetatable({player = player, on_ready = on_ready, waiting = Fifo.new(),
        ends_at = {}, awaited = {}, load = load, ready = Fifo.new(), sweep_at = 0},
        SummaryOrders)
end

---@private
function SummaryOrders:add(id, position, ends_at, refusal)
    if not self.ends_at[id] then
        self.waiting:push(
            {id = id, refusal = refusal, is_distant = not area.within(id, position, LIVE_DISTANCE)})
    end
    self.ends_at[id] = math.max(self.ends_at[id] or 0, ends_at)
end

---@private
function SummaryOrders:forget_old(now)
    if now >= self.sweep_at then
        self.sweep_at = now + SWEEP_INTERVAL_US
        self.waiting:keep_only(function(order)
            self.ends_at[order.id] = self.ends_at[order.id] > now and self.ends_at[order.id] or nil
            return self.ends_at[order.id] ~= nil
        end)
    end
end

---@param message string a `sum`
---@param position table the player's
---@return string? reason why the line must be closed
function SummaryOrders:want(message, position)
    local x, y, z = message:match(REQUEST)
    local id, slot = area.of_block(tonumber(x) or math.huge, tonumber(y) or 0, tonumber(z) or 0)
    local now = core.get_us_time()
    self:forget_old(now)
    if slot ~= 1 then
        return "malformed"
    elseif self.waiting:size() >= MAX_ORDERS then
        return "overflow"
    end
    local is_granted = area.within(id, position, grant.provider_distance(self.player))
    self:add(id, position, now + ORDER_LIFE_US, not is_granted and "outside")
    if area.within(id, position, grant.rendering_distance(self.player)) then
        backfill.consider(id, self.player)
    end
end

---Sends an area unasked, if it is near. Half the queue is kept for requests.
---@param id integer an area whose real land has changed
---@param position table the player's
---@param is_reshaped boolean?
function SummaryOrders:tell(id, position, is_reshaped)
    local distance = is_reshaped
        and math.min(RESHAPED_NEWS_DISTANCE, grant.provider_distance(self.player))
        or math.min(NEWS_DISTANCE, grant.rendering_distance(self.player))
    if area.within(id, position, distance)
            and not self.awaited[id] and self.waiting:size() < MAX_ORDERS / 2 then
        self:add(id, position, math.huge) -- Nobody would ask for news again.
    end
end

---@private
function SummaryOrders:make(id, is_distant)
    local stored, unread = Pass.backlog(id)
    local is_behind = not is_distant and (unread > MAX_AWAITED_BLOCKS or passes.is_under_way(id))
    if is_behind then
        passes.schedule(id)
    end
    if not stored and (is_behind or unread == 0 and not passes.is_under_way(id)) then
        return self.ready:push(area.name(id) .. " " .. summary.NO_REAL_BODY)
    end
    local function answer(body)
        self.load.passes, server_passes = self.load.passes - 1, server_passes - 1
        self.awaited[id] = nil
        self.ready:push(area.name(id) .. " " .. (body or "failed"))
        self.on_ready()
    end
    self.load.passes, server_passes = self.load.passes + 1, server_passes + 1
    if is_behind then
        Pass.real_body_of(stored, answer)
    else
        self.awaited[id] = true
        passes.demand_real(id, answer)
    end
end

---Starts on the next order, if there is room.
---@return boolean started
function SummaryOrders:start_next()
    if not self.waiting:peek() or self.load.passes + self.ready:size() >= MAX_PLAYER_SUMMARIES
            or server_passes >= MAX_SERVER_PASSES then
        return false
    end
    local order = self.waiting:pop()
    self.ends_at[order.id] = nil
    if order.refusal then
        self.ready:push(area.name(order.id) .. " " .. order.refusal)
    else
        self:make(order.id, order.is_distant)
    end
    return true
end

---@return integer how many are not sent yet
function SummaryOrders:count()
    return self.waiting:size() + self.load.passes + self.ready:size()
end

---@return string? fields of a `summary`
function SummaryOrders:take()
    return self.ready:pop()
end

return SummaryOrders
