-- The tiles that one pack client has asked for, from the request to the answer.

local import = ...
local OrderQueue = import("order_queue")
local changes = import("changes")
local square = import("square")
local tally = import("tally")

local MAX_ORDERS = 2048
local ORDER_PATTERN = " (%d),(%-?%d%d?%d?%d?),(%-?%d%d?%d?%d?),?(%d*)"

---@class TileOrders: Customer
---@field count integer how many are not answered yet
local TileOrders = {}
TileOrders.__index = TileOrders

---@param maker Maker
---@return TileOrders
function TileOrders.new(maker)
    return setmetatable({
        maker = maker, orders = {}, count = 0,
        unmade = OrderQueue.new(), ready = OrderQueue.new(),
    }, TileOrders)
end

---@private
function TileOrders:answer(order, made, word)
    order.made, order.item = made, made and made.item or square.name(order.id) .. "," .. word
    self.ready:push(order)
end

---@private
function TileOrders:fetch(order)
    local made = self.maker:find(order.id)
    if made then
        tally.tiles_from_memory = tally.tiles_from_memory + 1
        self:answer(order, made)
    else
        tally.tiles_after_waiting = tally.tiles_after_waiting + 1
        order.made, order.item = nil, nil
        self.unmade:push(order)
    end
end

---@private
function TileOrders:judge(order)
    order.judged_at = changes.latest()
    if order.held and order.held == changes.stamp_of(order.id) then
        order.confirmed, tally.tiles_confirmed = true, tally.tiles_confirmed + 1
        self:answer(order, nil, "same")
    else
        order.confirmed = false
        self:fetch(order)
    end
end

-- Dropped orders stay in the queues until there are enough to be worth a sweep.
---@private
function TileOrders:sweep()
    if self.unmade:size() + self.ready:size() > self.count + MAX_ORDERS then
        local function is_live(order) return self.orders[order.id] == order end
        self.unmade:keep_only(is_live)
        self.ready:keep_only(is_live)
    end
end

---@param message string a `want`
---@param position table the player's
---@param distance number the player's grant
---@return string? reason why the line must be closed
function TileOrders:want(message, position, distance)
    for level, x, z, stamp in message:gmatch(ORDER_PATTERN) do
        local id = square.of(tonumber(level), tonumber(x), tonumber(z))
        if not id then
            return "malformed"
        elseif self.count >= MAX_ORDERS then
            return "overflow"
        elseif not self.orders[id] then
            local order = {id = id, held = tonumber(stamp)}
            self.orders[id], self.count = order, self.count + 1
            if square.within(id, position, distance) then
                self:judge(order)
            else
                tally.tiles_refused = tally.tiles_refused + 1
                self:answer(order, nil, "outside")
            end
        end
    end
end

---@param message string a `drop`
function TileOrders:drop(message)
    for level, x, z in message:gmatch(ORDER_PATTERN) do
        local id = square.of(tonumber(level), tonumber(x), tonumber(z))
        if id and self.orders[id] then
            self.orders[id], self.count = nil, self.count - 1
        end
    end
    self:sweep()
end

function TileOrders:next_order()
    for order in self.unmade.pop, self.unmade do
        if self.orders[order.id] == order and not order.item then
            return order.id
        end
    end
end

function TileOrders:deliver(id, made)
    local order = self.orders[id]
    if order and not order.item then
        order.judged_at = nil -- It may have been begun for another, before a change.
        self:answer(order, made, "failed")
    end
end

---@return boolean whether tiles of the horizon wait to be sent
function TileOrders:has_horizon_ready()
    return self.ready:has_coarse()
end

---Takes answers off the queue.
---@param bytes integer how many to aim for
---@return string? items nil if none is ready
function TileOrders:take(bytes)
    local items = {}
    while bytes > 0 and self.ready:size() > 0 do
        local order = self.ready:pop()
        local stamp = order.made and order.made.stamp or order.confirmed and order.held
        if self.orders[order.id] == order then
            if stamp and order.judged_at ~= changes.latest()
                    and stamp ~= changes.stamp_of(order.id) then -- It changed while it waited.
                self:judge(order)
            else
                self.orders[order.id], self.count = nil, self.count - 1
                items[#items + 1], bytes = order.item, bytes - #order.item - 1
            end
        end
    end
    return items[1] and table.concat(items, " ")
end

return TileOrders
