-- The 92-byte summary of one mapblock. doc/protocol.md has the layout.

local CELLS = 64
local LIQUID_AT = 84

local char, floor, lshift = string.char, math.floor, bit.lshift

local record = {
    BYTES = 92,
    COMPLETE = 8,
    HAS_DATA = 16,
    SHELL = 32,
    UNKNOWN = 255,
    NONE = ("\0"):rep(92),
}

---@class Draft a record being filled in; cells are numbered x + 4y + 16z, from 0
---@field flags integer
---@field solid table<integer, integer> palette index by cell; absent for none
---@field depth table<integer, integer> liquid nodes above the floor, 1 to 4; absent for dry
---@field day integer
---@field night integer
---@field liquid integer palette index

---@param flags integer
---@return Draft
function record.draft(flags)
    return {flags = flags, solid = {}, depth = {}, day = 0, night = 0, liquid = 0}
end

local bytes = {}

---@param draft Draft
---@return string
function record.encode(draft)
    for i = CELLS + 2, record.BYTES do
        bytes[i] = 0
    end
    bytes[1], bytes[82], bytes[83] = draft.flags, draft.day, draft.night
    bytes[LIQUID_AT] = draft.liquid
    for cell = 0, CELLS - 1 do
        bytes[2 + cell] = draft.solid[cell] or 0
        local depth = draft.depth[cell]
        if depth then
            local height_at, present_at = 66 + floor(cell / 4), 85 + floor(cell / 8)
            bytes[height_at] = bytes[height_at] + lshift(depth % 4, cell % 4 * 2)
            bytes[present_at] = bytes[present_at] + lshift(1, cell % 8)
        end
    end
    return char(unpack(bytes, 1, record.BYTES))
end

---@param text string
---@return string
function record.marked_as_shell(text)
    return char(bit.bor(text:byte(1), record.SHELL)) .. text:sub(2)
end

---Makes a function that moves records from one list of names into a palette.
---@param names string[]
---@param palette Palette
---@param overflow integer the index of names that the palette has no room for
---@return fun(text: string): string
function record.translator(names, palette, overflow)
    local indices = setmetatable({}, {__index = function(self, byte)
        local name = names[byte:byte()]
        self[byte] = name and char(palette:index(name) or overflow) or byte
        return self[byte]
    end})
    -- Most of an area is the same few records: all air, all stone.
    local done = {}
    return function(text)
        done[text] = done[text] or text:sub(1, 1) .. text:sub(2, CELLS + 1):gsub(".", indices)
            .. text:sub(CELLS + 2, LIQUID_AT - 1) .. indices[text:sub(LIQUID_AT, LIQUID_AT)]
            .. text:sub(LIQUID_AT + 1)
        return done[text]
    end
end

return record
