-- The real map's folder, as the server thread sees it. Gives new stamps to all real land when
-- that changes behind the server's back: by a scan, the operator's switch or an upgrade.

local import = ...
local Store = import("store")
local changes = import("changes")
local kinds = import("real/kinds")
local limits = import("config").real_map
local log = import("log")
local revision = import("revision")

local FORMAT = 1
local REGION_NODES = 2048
local MAX_MARK_BYTES = 64

local folder = {path = core.get_worldpath() .. "/tdl_far/real"}
local store = Store.new("real", FORMAT, 2)
local code = revision.of({}, {"real/overlay", "real/shelf", "real/tile"})
-- The names of the sheets of level 0, and of level 4.
local areas, area_count, regions, edition = {}, 0, {}, nil
local mark = ""

local function names_in(text)
    local names, count = {}, 0
    for name in text:gmatch("%S+") do
        if name:find("^%-?%d+_%-?%d+$") then
            names[name], count = true, count + 1
        end
    end
    return names, count
end

local function sheets_of(level)
    return names_in(table.concat(core.get_dir_list(folder.path .. "/" .. level, false), " "))
end

local function current_edition()
    local file = limits.enabled and io.open(folder.path .. "/scanned", "rb")
    mark = file and file:read(MAX_MARK_BYTES) or ""
    if file then
        file:close()
    end
    return limits.enabled and core.sha1(code .. mark) or "off"
end

local function remember()
    local names = {}
    for name in pairs(regions) do
        names[#names + 1] = name
    end
    store:put("edition", edition)
    store:put("regions", table.concat(names, " "))
end

local function renew(name)
    local x, z = name:match("(.+)_(.+)")
    x, z = x * REGION_NODES, z * REGION_NODES
    changes.add_real({x = x, z = z}, {x = x + REGION_NODES - 1, z = z + REGION_NODES - 1})
end

---Looks whether a scan has finished.
function folder.check()
    local current = current_edition()
    if current == edition then
        return
    end
    edition, regions = current, sheets_of(4)
    areas, area_count = sheets_of(0)
    local known, renewed = names_in(store:get("regions") or ""), {}
    local is_new = edition ~= store:get("edition")
    for _, names in ipairs({known, regions}) do
        for name in pairs(names) do
            renewed[name] = (is_new or known[name] ~= regions[name]) or nil
        end
    end
    for name in pairs(renewed) do
        renew(name)
    end
    if next(renewed) then
        remember()
    end
end

---Writes what `goanna-world scan` cannot know: the game's nodes, and the cap.
function folder.describe_game()
    core.mkdir(folder.path)
    if not core.safe_file_write(folder.path .. "/nodes",
            ("nodes %d %d\n"):format(FORMAT, limits.areas) .. kinds.list()) then
        log.write("warning", "cannot write in " .. folder.path .. ", so the real map is not kept")
    end
end

---@param name string a sheet of level 0
---@return boolean whether it is stored already, or there is room for it
function folder.admits(name)
    if not areas[name] and area_count >= limits.areas then
        log.fault("the real map is full", "raise tdl_far_real_map_areas to show more new land")
    end
    return areas[name] or area_count < limits.areas
end

---Notes that a sheet of level 0 is being written.
---@param name string
function folder.note(name)
    local x, z = name:match("(.+)_(.+)")
    local region = ("%d_%d"):format(math.floor(x / 16), math.floor(z / 16))
    areas[name], area_count = true, area_count + (areas[name] and 0 or 1)
    if not regions[region] then
        regions[region] = true
        remember()
    end
end

---@return string? path nil if workers need not look there
function folder.for_workers()
    return limits.enabled and next(regions) and folder.path or nil
end

---@return boolean whether a scan has brought in the land that is older than the mod
function folder.is_scanned()
    return mark ~= ""
end

---@return integer areas of 128 x 128 nodes that are stored
function folder.areas()
    return area_count
end

return folder
