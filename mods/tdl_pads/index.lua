-- Items by the square buckets of the map that their boxes touch. Pure.

local arshift = bit.arshift

local BUCKETS_PER_ROW = 4096

---@class Index
---@field buckets table<integer, table[]>
local Index = {}
Index.__index = Index

---@param shift integer a bucket is 2 ^ shift nodes wide
---@return Index
function Index.new(shift)
    return setmetatable({shift = shift, buckets = {}, boxes = {}}, Index)
end

---@private
function Index:each_key(box, visit)
    for z = arshift(box.z0, self.shift), arshift(box.z1, self.shift) do
        for x = arshift(box.x0, self.shift), arshift(box.x1, self.shift) do
            visit(x + z * BUCKETS_PER_ROW)
        end
    end
end

---@param item table
---@param box Box
function Index:add(item, box)
    self.boxes[item] = box
    self:each_key(box, function(key)
        self.buckets[key] = self.buckets[key] or {}
        table.insert(self.buckets[key], item)
    end)
end

---@param item table one that was added
function Index:remove(item)
    self:each_key(self.boxes[item], function(key)
        local kept = {}
        for _, other in ipairs(self.buckets[key]) do
            kept[#kept + 1] = other ~= item and other or nil
        end
        self.buckets[key] = kept[1] and kept
    end)
    self.boxes[item] = nil
end

---@return table[]? items that may cover a column
function Index:at(x, z)
    return self.buckets[arshift(x, self.shift) + arshift(z, self.shift) * BUCKETS_PER_ROW]
end

---@param box Box
---@return table[] items whose boxes share a column with it
function Index:within(box)
    local found, seen = {}, {}
    self:each_key(box, function(key)
        for _, item in ipairs(self.buckets[key] or {}) do
            local own = self.boxes[item]
            if not seen[item] and own.x0 <= box.x1 and own.x1 >= box.x0
                    and own.z0 <= box.z1 and own.z1 >= box.z0 then
                found[#found + 1], seen[item] = item, true
            end
        end
    end)
    return found
end

return Index
