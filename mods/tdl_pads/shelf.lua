-- A set of plain values in mod storage, read whole at start-up. Storage cannot list its keys
-- cheaply, so entries take numbered slots:
--   <name>#     the number of slots
--   <name>:<n>  "<format> <serialised {key, value}>", or absent if the slot is free

local mod = ...

local FORMAT = 1

---@class Shelf
local Shelf = {}
Shelf.__index = Shelf

---An entry that is damaged, or of a later format, is logged and left as it is.
---@param name string
---@return Shelf shelf, table values by key
function Shelf.open(name)
    local self = setmetatable(
        {name = name, slots = {}, free = {}, count = mod.storage:get_int(name .. "#")}, Shelf)
    local values = {}
    for slot = 1, self.count do
        local text = mod.storage:get_string(name .. ":" .. slot)
        local body = text:match("^" .. FORMAT .. " (.*)$")
        local entry = body and core.deserialize(body, true)
        if type(entry) == "table" and entry[1] and type(entry[2]) == "table" then
            self.slots[entry[1]], values[entry[1]] = slot, entry[2]
        elseif text == "" then
            self.free[#self.free + 1] = slot
        else
            mod.log("error", ("the stored entry %s:%d is damaged or from a newer tdl_pads, and is "
                .. "ignored"):format(name, slot))
        end
    end
    return self, values
end

---@param key string|integer
---@param value table? nil removes
function Shelf:set(key, value)
    local slot = self.slots[key] or value and table.remove(self.free)
    if value and not slot then
        slot, self.count = self.count + 1, self.count + 1
        mod.storage:set_int(self.name .. "#", slot)
    end
    if slot then
        mod.storage:set_string(self.name .. ":" .. slot,
            value and FORMAT .. " " .. core.serialize({key, value}) or "")
        self.slots[key] = value and slot
        self.free[#self.free + 1] = not value and slot or nil
    end
end

return Shelf
