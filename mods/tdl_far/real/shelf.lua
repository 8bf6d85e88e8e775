-- The real map's files, as one task sees them. A *sheet* holds 8 x 8 tiles of level 0, 4 or 8.
-- See doc/real-map.md. Runs in async states.

local import = ...
local RealTile = import("real/tile")

local HEADER = "GRM\1"
-- Only `goanna-world scan` fills it in.
local NO_FINGERPRINT = ("\0"):rep(8)
local EDGE, SHIFT = 8, 3
local MAX_SHEET_BYTES = 2 * 1024 * 1024

local arshift, band = bit.arshift, bit.band

---@class Shelf
local Shelf = {LEVELS_APART = 4, TOP_LEVEL = 8}
Shelf.__index = Shelf

---@param folder string
---@return Shelf
function Shelf.new(folder)
    return setmetatable({folder = folder, sheets = {}, changed = {}}, Shelf)
end

-- Returns its deflated tiles, from 0; none if it is absent or of another format.
local function read(path)
    local tiles, file = {}, io.open(path, "rb")
    local bytes = file and file:read(MAX_SHEET_BYTES) or ""
    if file then
        file:close()
    end
    local at = bytes:sub(1, #HEADER) == HEADER and #HEADER + #NO_FINGERPRINT + 1 or #bytes
    for slot = 0, EDGE * EDGE - 1 do
        if at >= #bytes then
            break
        end
        local length = bytes:byte(at) * 256 + bytes:byte(at + 1)
        tiles[slot], at = length > 0 and bytes:sub(at + 2, at + 1 + length) or nil, at + 2 + length
    end
    return tiles
end

---@private
function Shelf:place(level, x, z)
    local path = ("%s/%d/%d_%d"):format(self.folder, level, arshift(x, SHIFT), arshift(z, SHIFT))
    self.sheets[path] = self.sheets[path] or read(path)
    return self.sheets[path], band(z, EDGE - 1) * EDGE + band(x, EDGE - 1), path
end

---@param level integer 0, 4 or 8
---@param x integer
---@param z integer
---@return RealTile? tile nil if it is absent or damaged
function Shelf:get(level, x, z)
    local sheet, slot = self:place(level, x, z)
    if sheet[slot] then
        local ok, bytes = pcall(core.decompress, sheet[slot], "deflate")
        return ok and RealTile.decode(bytes) or nil
    end
end

---@param level integer
---@param x integer
---@param z integer
---@param deflated string what RealTile.encode gives, as a zlib stream
function Shelf:put(level, x, z, deflated)
    local sheet, slot, path = self:place(level, x, z)
    sheet[slot], self.changed[path] = deflated, level
end

local function write(path, sheet)
    local parts = {HEADER, NO_FINGERPRINT}
    for slot = 0, EDGE * EDGE - 1 do
        local tile = sheet[slot] or ""
        parts[#parts + 1] = string.char(bit.rshift(#tile, 8), band(#tile, 255)) .. tile
    end
    core.mkdir(path:match("^(.*)/"))
    if not core.safe_file_write(path, table.concat(parts)) then
        error("cannot write " .. path .. "; is the disk full or read-only?", 0)
    end
end

---Writes level 0 last, so that work which is cut short is seen to be undone.
function Shelf:save()
    for level = Shelf.TOP_LEVEL, 0, -Shelf.LEVELS_APART do
        for path, own_level in pairs(self.changed) do
            if own_level == level then
                write(path, self.sheets[path])
            end
        end
    end
    self.changed = {}
end

---The cells of a pack tile's square.
---@param level integer 0 to 9
---@param x integer
---@param z integer
---@return table<integer, RealCell>? cells from 0, where any are stored; nil if none is
function Shelf:cells(level, x, z)
    local stored = level - level % Shelf.LEVELS_APART
    local size = 2 ^ (level - stored)
    local across, cells = RealTile.EDGE / size, nil
    for i = 0, size * size - 1 do
        local column, row = i % size, math.floor(i / size)
        local tile = self:get(stored, x * size + column, z * size + row)
        for j = 0, tile and tile.materials[1] and across * across - 1 or -1 do
            local offset = math.floor(j / across) * RealTile.EDGE + j % across
            cells = cells or {}
            cells[(row * RealTile.EDGE + column) * across + offset] =
                tile:merge(offset * size, size, stored)
        end
    end
    return cells
end

return Shelf
