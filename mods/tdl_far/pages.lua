-- Prewarmed tiles on disk: <world>/tdl_far/<revision>/<page>, 8 x 8 tiles to a file.
-- A file is "<format> <SHA-1 of the rest>" and then a tile's item on each line.
-- Only workers read and write them.

local import = ...
local Lru = import("lru")
local pack_tile = import("pack_tile")
local square = import("square")

local FORMAT = 1
local MAX_PAGE_BYTES = 1024 * 1024
local REMEMBERED_PAGES = 64

local pages = {SHIFT = 3, TILES = 64}
local remembered = Lru.new(REMEMBERED_PAGES)

---@param id integer a square
---@return string name of the page that holds it
function pages.name(id)
    local level, x, z = square.split(id)
    return ("%d_%d_%d"):format(level, bit.arshift(x, pages.SHIFT), bit.arshift(z, pages.SHIFT))
end

local function header(text)
    return FORMAT .. " " .. core.sha1(text)
end

local function read(path)
    local items, file = {}, io.open(path, "rb")
    if not file then
        return items
    end
    local first_line, text = (file:read(MAX_PAGE_BYTES) or ""):match("^([^\n]*)\n(.*)$")
    file:close()
    for item, label in (text and first_line == header(text) and text or "")
            :gmatch("(([^\n,]+,[^\n,]+,[^\n,]+,%d+,)[^\n]*)") do
        items[label] = item
    end
    return items
end

---@param folder string
---@param id integer a square
---@param stamp integer
---@return string? item nil if it is absent, damaged or has another stamp
function pages.find(folder, id, stamp)
    local path = folder .. "/" .. pages.name(id)
    local items = remembered:get(path) or read(path)
    remembered:put(path, items)
    return items[pack_tile.label(id, stamp)]
end

---@param items string[]
---@return integer bytes of the page that holds them
function pages.size(items)
    local bytes = #header("")
    for _, item in ipairs(items) do
        bytes = bytes + #item + 1
    end
    return bytes
end

---@param job {folder: string, name: string, items: string[]}
function pages.save(job)
    local path, text = job.folder .. "/" .. job.name, table.concat(job.items, "\n")
    remembered:remove(path)
    core.mkdir(job.folder)
    if not core.safe_file_write(path, header(text) .. "\n" .. text) then
        error("cannot write " .. path .. "; is the disk full or read-only?", 0)
    end
end

local function size_of(path)
    local file = io.open(path, "rb")
    return file and file:seek("end") or 0, file and file:close()
end

---Deletes the pages of other revisions, and the finest of those that do not fit.
---@param job {root: string, revision: string, max_bytes: number}
---@return table<string, integer> bytes of each page that is left
function pages.prune(job)
    for _, name in ipairs(core.get_dir_list(job.root, true)) do
        if #name == #job.revision and name:find("^%x+$") and name ~= job.revision then
            core.rmdir(job.root .. "/" .. name, true)
        end
    end
    local folder, kept, room = job.root .. "/" .. job.revision, {}, job.max_bytes
    local names = core.get_dir_list(folder, false)
    table.sort(names, function(a, b) return a > b end)
    for _, name in ipairs(names) do
        local bytes = size_of(folder .. "/" .. name)
        room = room - bytes
        if room >= 0 then
            kept[name] = bytes
        elseif name:find("^%d_%-?%d+_%-?%d+$") then
            os.remove(folder .. "/" .. name)
        end
    end
    return kept
end

return pages
