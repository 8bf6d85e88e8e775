-- Where a revision's land has changed, as a short list of rectangles. A tile's stamp is that of
-- the last change to touch it, or 0, so checking a client's copy samples nothing.

local import = ...
local Store = import("store")
local square = import("square")

local FORMAT = 1
local MAX_CHANGES = 128

local store = Store.new("changes", FORMAT, 1)

---@alias Change {stamp: integer, x0: integer, z0: integer, x1: integer, z1: integer} in nodes

---@class Changes
---@field list Change[] oldest first
local Changes = {}
Changes.__index = Changes

---@param revision string
---@return Changes
function Changes.load(revision)
    local text, list = store:get("list") or "", {}
    if text:sub(1, #revision) == revision then
        for stamp, x0, z0, x1, z1 in text:gmatch(" (%d+),(%-?%d+),(%-?%d+),(%-?%d+),(%-?%d+)") do
            list[#list + 1] = {stamp = tonumber(stamp),
                x0 = tonumber(x0), z0 = tonumber(z0), x1 = tonumber(x1), z1 = tonumber(z1)}
        end
    end
    return setmetatable({revision = revision, list = list}, Changes)
end

function Changes:save()
    if not self.unsaved then
        return
    end
    local parts = {self.revision}
    for i, each in ipairs(self.list) do
        parts[i + 1] = ("%.0f,%d,%d,%d,%d"):format(each.stamp, each.x0, each.z0, each.x1, each.z1)
    end
    self.unsaved = false
    store:put("list", table.concat(parts, " "))
end

---@return integer stamp of the last change; 0 if there was none
function Changes:latest()
    return self.list[1] and self.list[#self.list].stamp or 0
end

---@param change {x0: integer, z0: integer, x1: integer, z1: integer}
function Changes:add(change)
    -- From the clock, so that a stamp does not come again if the list is lost.
    change.stamp = math.max(self:latest() + 1, os.time(), 2)
    self.list[#self.list + 1], self.unsaved = change, true
    if #self.list > MAX_CHANGES then
        local gone, heir = table.remove(self.list, 1), self.list[1]
        heir.x0, heir.z0 = math.min(heir.x0, gone.x0), math.min(heir.z0, gone.z0)
        heir.x1, heir.z1 = math.max(heir.x1, gone.x1), math.max(heir.z1, gone.z1)
    end
end

---@param stamp integer
---@return Change? change the first one after that stamp
function Changes:after(stamp)
    for i = 1, stamp < self:latest() and #self.list or 0 do
        if self.list[i].stamp > stamp then
            return self.list[i]
        end
    end
end

---@param id integer a square
---@return integer
function Changes:stamp_of(id)
    if not self.list[1] then
        return 0
    end
    local level, x, z = square.split(id)
    local width = bit.lshift(square.EDGE, level)
    for i = #self.list, 1, -1 do
        local change = self.list[i]
        if change.x1 >= x * width and change.x0 < (x + 1) * width
                and change.z1 >= z * width and change.z0 < (z + 1) * width then
            return change.stamp
        end
    end
    return 0
end

return Changes
