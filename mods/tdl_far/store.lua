-- A bounded, versioned and checksummed section of mod storage. The oldest entries make room.
--
-- Storage cannot be listed cheaply, so a numbered queue of keys records the order:
--   <section>:<key>  "<format> <checksum> <text>"
--   <section>#<n>    the n-th key ever added, for n in (<section>#evicted, <section>#added]
--   <section>#bytes  the size of all entries
--   <section>#era    "<n> <name>": entries up to the n-th are from before that era

local import = ...
local quota = import("quota")

local CHECKSUM_DIGITS = 8
local OUTDATED_AT_ONCE = 4
-- For an entry's keys and its place in the order.
local OVERHEAD_BYTES = 64

local storage = core.get_mod_storage()

---@class Store
local Store = {}
Store.__index = Store

local function checksum(text)
    return core.sha1(text):sub(1, CHECKSUM_DIGITS)
end

local function size(value)
    return value == "" and 0 or #value + OVERHEAD_BYTES
end

---@private
function Store:count(bytes)
    self.bytes = math.max(0, self.bytes + bytes)
    storage:set_string(self.section .. "#bytes", ("%.0f"):format(self.bytes))
end

-- For a section that was written without a count.
---@private
function Store:measure()
    local bytes = 0
    for n = self.evicted + 1, self.added do
        local key = storage:get_string(self.section .. "#" .. n)
        bytes = bytes + size(storage:get_string(self.section .. ":" .. key))
    end
    self:count(bytes)
end

---@param section string
---@param format integer entries written with another format read as absent
---@param capacity integer entries
---@return Store
function Store.new(section, format, capacity)
    local bytes = tonumber(storage:get_string(section .. "#bytes"))
    local self = setmetatable({
        section = section,
        header = "^" .. format .. " (%x+) ()",
        format = format,
        capacity = capacity,
        added = storage:get_int(section .. "#added"),
        evicted = storage:get_int(section .. "#evicted"),
        bytes = bytes or 0,
    }, Store)
    self.max_bytes = quota.open(section, self)
    if not bytes and self.added > self.evicted then
        self:measure()
    end
    while self:is_overfull() do -- The operator has lowered a limit.
        self:evict_oldest()
    end
    return self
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
    local name = self.section .. ":" .. storage:get_string(slot)
    self:count(-size(storage:get_string(name)))
    storage:set_string(name, "")
    storage:set_string(slot, "")
    storage:set_int(self.section .. "#evicted", self.evicted)
end

---@private
function Store:is_overfull()
    local entries = self.added - self.evicted
    return entries > self.capacity or entries > 0 and self.bytes > self.max_bytes
end

---@param key string
---@param text string ASCII, since the `files` back end of mod storage writes JSON
function Store:put(key, text)
    local name = self.section .. ":" .. key
    local old, new = storage:get_string(name), self.format .. " " .. checksum(text) .. " " .. text
    if old == "" then
        self.added = self.added + 1
        storage:set_string(self.section .. "#" .. self.added, key)
        storage:set_int(self.section .. "#added", self.added)
    end
    storage:set_string(name, new)
    if #new ~= #old then
        self:count(size(new) - size(old))
    end
    while self:is_overfull() do
        self:evict_oldest()
    end
end

---Deletes a few entries, as long as any were added before this was first called with `era`.
---@param era string
function Store:keep_to(era)
    if era ~= self.era then
        local last, stored_era = storage:get_string(self.section .. "#era"):match("^(%d+) (.*)$")
        self.era, self.last_outdated = era, stored_era == era and tonumber(last) or self.added
        storage:set_string(self.section .. "#era", self.last_outdated .. " " .. era)
    end
    local outdated = math.min(self.last_outdated, self.added) - self.evicted
    for _ = 1, math.min(OUTDATED_AT_ONCE, outdated) do
        self:evict_oldest()
    end
end

return Store
