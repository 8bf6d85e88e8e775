-- The node names of one reply, and the `<names>|<base64>` body that carries them.

local MAX_NAMES = 254

---@class Palette
---@field names string[]
---@field indices table<string, integer>
local Palette = {}
Palette.__index = Palette

---@param max_bytes integer? room for the names and their commas
---@return Palette
function Palette.new(max_bytes)
    return setmetatable({names = {}, indices = {}, room = max_bytes or math.huge}, Palette)
end

---@param name string
---@return integer? index from 1; nil when the palette is full
function Palette:index(name)
    local index = self.indices[name]
    if not index and #self.names < MAX_NAMES and #name < self.room then
        self.room = self.room - #name - 1
        index = #self.names + 1
        self.names[index], self.indices[name] = name, index
    end
    return index
end

---@param payload string
---@return string
function Palette:body(payload)
    return table.concat(self.names, ",") .. "|" .. core.encode_base64(payload)
end

return Palette
