-- A first-in, first-out queue.

---@class Fifo
local Fifo = {}
Fifo.__index = Fifo

---@return Fifo
function Fifo.new()
    return setmetatable({items = {}, first = 1, last = 0}, Fifo)
end

---@return integer
function Fifo:size()
    return self.last - self.first + 1
end

---@param item any
function Fifo:push(item)
    self.last = self.last + 1
    self.items[self.last] = item
end

---@return any item the oldest; nil if there is none
function Fifo:peek()
    return self.items[self.first]
end

---@return any item the oldest; nil if there is none
function Fifo:pop()
    local item = self.items[self.first]
    if self.first < self.last then
        self.items[self.first], self.first = nil, self.first + 1
    else
        self.items[self.first], self.first, self.last = nil, 1, 0
    end
    return item
end

---@param wanted fun(item: any): boolean
function Fifo:keep_only(wanted)
    local items, first, last = self.items, self.first, self.last
    self.items, self.first, self.last = {}, 1, 0
    for i = first, last do
        if wanted(items[i]) then
            self:push(items[i])
        end
    end
end

return Fifo
