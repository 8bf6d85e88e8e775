-- Where the land has changed. The stamp of a tile or a shell is that of the last change to touch
-- it, or 0, so checking a copy samples nothing. Changes of the real map touch only pack tiles.
--
-- Each region keeps its own list of rectangles, so a lookup reads only changes nearby, and making
-- room in a list disturbs only land nearby.

local import = ...
local Store = import("store")
local square = import("square")

local FORMAT = 2
local REGION_LEVEL = 7
local REGION_NODES = square.EDGE * 2 ^ REGION_LEVEL
local REGIONS_PER_SIDE = 2 * square.HALF_WORLD / REGION_NODES
local MAX_REGION_CHANGES, MAX_NEWS = 256, 128

local max, min = math.max, math.min

---@alias Change {stamp: integer, x0: integer, z0: integer, x1: integer, z1: integer} in nodes

local changes = {}
local store = Store.new("changes", FORMAT, 2 * REGIONS_PER_SIDE ^ 2 + 1)
local latest = tonumber(store:get("latest")) or 0
---Lists of changes, oldest first: by region, and the last few anywhere.
local provided, real, unsaved, news = {prefix = ""}, {prefix = "real "}, {}, {}

local function region_at(regions, x, z)
    local key = x + z * REGIONS_PER_SIDE
    if not regions[key] then
        local list = {name = ("%s%d %d"):format(regions.prefix, x, z)}
        for stamp, x0, z0, x1, z1 in (store:get(list.name) or "")
                :gmatch("(%d+),(%-?%d+),(%-?%d+),(%-?%d+),(%-?%d+)") do
            list[#list + 1] = {stamp = tonumber(stamp),
                x0 = tonumber(x0), z0 = tonumber(z0), x1 = tonumber(x1), z1 = tonumber(z1)}
        end
        regions[key] = list
    end
    return regions[key]
end

local function union(a, b)
    return min(a.x0, b.x0), min(a.z0, b.z0), max(a.x1, b.x1), max(a.z1, b.z1)
end

local function extent(x0, z0, x1, z1)
    return (x1 - x0 + 1) * (z1 - z0 + 1)
end

local function growth(change, by)
    return extent(union(change, by)) - extent(change.x0, change.z0, change.x1, change.z1)
end

-- Past the limit, the oldest change joins the one that it enlarges least.
local function append(list, change, limit)
    for i = #list, 1, -1 do
        if growth(change, list[i]) == 0 then
            table.remove(list, i)
        end
    end
    list[#list + 1] = change
    if #list > limit then
        local oldest, heir = table.remove(list, 1), list[1]
        for _, each in ipairs(list) do
            heir = growth(each, oldest) < growth(heir, oldest) and each or heir
        end
        heir.x0, heir.z0, heir.x1, heir.z1 = union(heir, oldest)
    end
end

local function node(coordinate)
    return math.floor(max(-square.HALF_WORLD, min(square.HALF_WORLD - 1, coordinate)))
end

local function add(regions, a, b)
    local x0, z0 = node(min(a.x, b.x)), node(min(a.z, b.z))
    local x1, z1 = node(max(a.x, b.x)), node(max(a.z, b.z))
    -- From the clock, so that a stamp does not come again if the lists are lost.
    latest = max(latest + 1, os.time(), 2)
    append(news, {stamp = latest, x0 = x0, z0 = z0, x1 = x1, z1 = z1}, MAX_NEWS)
    for z = square.index(REGION_LEVEL, z0), square.index(REGION_LEVEL, z1) do
        for x = square.index(REGION_LEVEL, x0), square.index(REGION_LEVEL, x1) do
            local list, left, near = region_at(regions, x, z), x * REGION_NODES, z * REGION_NODES
            append(list, {
                stamp = latest, x0 = max(x0, left), z0 = max(z0, near),
                x1 = min(x1, left + REGION_NODES - 1), z1 = min(z1, near + REGION_NODES - 1),
            }, MAX_REGION_CHANGES)
            unsaved[list] = true
        end
    end
end

---Notes a change of the provider's land between two corners.
---@param a {x: number, z: number}
---@param b {x: number, z: number}
function changes.add(a, b)
    add(provided, a, b)
end

---The same for the real map.
---@param a {x: number, z: number}
---@param b {x: number, z: number}
function changes.add_real(a, b)
    add(real, a, b)
end

function changes.save()
    if not next(unsaved) then
        return
    end
    for list in pairs(unsaved) do
        local parts = {}
        for i, each in ipairs(list) do
            parts[i] = ("%.0f,%d,%d,%d,%d"):format(each.stamp, each.x0, each.z0, each.x1, each.z1)
        end
        store:put(list.name, table.concat(parts, " "))
    end
    unsaved = {}
    store:put("latest", ("%.0f"):format(latest))
end

---@return integer stamp of the last change; 0 if there was none
function changes.latest()
    return latest
end

---@param stamp integer
---@return Change? change the first one after that stamp, since the server started
function changes.after(stamp)
    for i = 1, stamp < latest and #news or 0 do
        if news[i].stamp > stamp then
            return news[i]
        end
    end
end

local function last_in(list, x0, z0, x1, z1)
    for i = #list, 1, -1 do
        local change = list[i]
        if change.x1 >= x0 and change.x0 <= x1 and change.z1 >= z0 and change.z0 <= z1 then
            return change.stamp
        end
    end
    return 0
end

local function stamp_in(regions, x0, z0, width)
    if latest == 0 then
        return 0
    end
    local stamp, x1, z1 = 0, x0 + width - 1, z0 + width - 1
    for z = square.index(REGION_LEVEL, z0), square.index(REGION_LEVEL, z1) do
        for x = square.index(REGION_LEVEL, x0), square.index(REGION_LEVEL, x1) do
            stamp = max(stamp, last_in(region_at(regions, x, z), x0, z0, x1, z1))
        end
    end
    return stamp
end

---@return integer stamp of the provider's land in the square of `width` nodes from (x0, z0)
function changes.stamp_in(x0, z0, width)
    return stamp_in(provided, x0, z0, width)
end

---@param id integer a square
---@return integer stamp of its pack tile
function changes.stamp_of(id)
    local level, x, z = square.split(id)
    local width = bit.lshift(square.EDGE, level)
    return max(stamp_in(provided, x * width, z * width, width),
        stamp_in(real, x * width, z * width, width))
end

return changes
