-- A queue of tile orders in which those of the horizon go first, so that a server that is behind
-- leaves a flying player with coarse land and not with gaps.

local import = ...
local Fifo = import("fifo")
local square = import("square")

local HORIZON_LEVEL = 7

---@class OrderQueue
local OrderQueue = {}
OrderQueue.__index = OrderQueue

---@return OrderQueue
function OrderQueue.new()
    return setmetatable({coarse = Fifo.new(), fine = Fifo.new()}, OrderQueue)
end

---@param order {id: integer}
function OrderQueue:push(order)
    local queue = square.split(order.id) >= HORIZON_LEVEL and self.coarse or self.fine
    queue:push(order)
end

---@return {id: integer}? order
function OrderQueue:pop()
    return self.coarse:pop() or self.fine:pop()
end

---@return integer
function OrderQueue:size()
    return self.coarse:size() + self.fine:size()
end

---@return boolean
function OrderQueue:has_coarse()
    return self.coarse:size() > 0
end

---@param wanted fun(order: table): boolean
function OrderQueue:keep_only(wanted)
    self.coarse:keep_only(wanted)
    self.fine:keep_only(wanted)
end

return OrderQueue
