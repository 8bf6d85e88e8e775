-- A map of bounded size that forgets what was used longest ago.

---@class Lru
local Lru = {}
Lru.__index = Lru

local function unlink(link)
    link.older.newer, link.newer.older = link.newer, link.older
end

local function link_newest(ring, link)
    link.older, link.newer = ring.older, ring
    ring.older.newer, ring.older = link, link
end

---@param capacity integer
---@return Lru
function Lru.new(capacity)
    local ring = {}
    ring.older, ring.newer = ring, ring
    return setmetatable({capacity = capacity, size = 0, links = {}, ring = ring}, Lru)
end

---@param key any
---@return any value nil if absent
function Lru:get(key)
    local link = self.links[key]
    if not link then
        return nil
    end
    unlink(link)
    link_newest(self.ring, link)
    return link.value
end

---@param key any
function Lru:remove(key)
    local link = self.links[key]
    if link then
        unlink(link)
        self.links[key], self.size = nil, self.size - 1
    end
end

---@param key any
---@param value any
function Lru:put(key, value)
    self:remove(key)
    local link = {key = key, value = value}
    link_newest(self.ring, link)
    self.links[key], self.size = link, self.size + 1
    if self.size > self.capacity then
        self:remove(self.ring.newer.key)
    end
end

return Lru
