-- A bounded, versioned and checksummed section of mod storage. The oldest entries make room.
--
-- Storage cannot be listed cheaply, so a numbered queue of keys records the order:
--   <section>:<key>  "<format> <checksum> <text>"
--   <section>#<n>    the n-th key ever added, for n in (<section>#evicted, <section>#added]

local CHECKSUM_DIGITS = 8
-- More than one, so that a lowered capacity takes effect over time.
local MAX_EVICTIONS_PER_PUT = 4

local storage = core.get_mod_storage()

---@class Store
local Store = {}
Store.__index = Store

local function checksum(text)
    return core.sha1(text):sub(1, CHECKSUM_DIGITS)
end

---@param section string
---@param format integer entries written with another format read as absent
---@param capacity integer entries
---@return Store
function Store.new(section, format, capacity)
    return setmetatable({
        section = section,
        header = "^" .. format .. " (%x+) ()",
        format = format,
        capacity = capacity,
        added = storage:get_int(section .. "#added"),
        evicted = storage:get_int(section .. "#evicted"),
    }, Store)
end

---@param key string
---@return string? text nil if absent, damaged or of another format
function Store:get(key)
    local value = storage:get_string(self.section .. ":" .. key)
    local sum, start = value:match(self.header)
    local text = sum and value:sub(start)
    return text and checksum(text) == sum and text or nil
end

---@private
function Store:evict_oldest()
    self.evicted = self.evicted + 1
    local slot = self.section .. "#" .. self.evicted
    storage:set_string(self.section .. ":" .. storage:get_string(slot), "")
    storage:set_string(slot, "")
    storage:set_int(self.section .. "#evicted", self.evicted)
end

---@param key string
---@param text string ASCII, since the `files` back end of mod storage writes JSON
function Store:put(key, text)
    local name = self.section .. ":" .. key
    if not storage:contains(name) then
        self.added = self.added + 1
        storage:set_string(self.section .. "#" .. self.added, key)
        storage:set_int(self.section .. "#added", self.added)
    end
    storage:set_string(name, self.format .. " " .. checksum(text) .. " " .. text)
    for _ = 1, math.min(MAX_EVICTIONS_PER_PUT, self.added - self.evicted - self.capacity) do
        self:evict_oldest()
    end
end

return Store
