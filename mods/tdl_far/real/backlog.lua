-- The stacks of mapblocks that have changed since the real map was made of them, by sheet.

local import = ...
local Store = import("store")
local log = import("log")
local stack = import("real/stack")

local FORMAT = 1
local MAX_WAITING_SHEETS = 4096
-- An edit waits for the rest of its burst, and new land for its neighbours.
local EDIT_SETTLE_US, LAND_SETTLE_US = 0.5e6, 3e6
-- New land is reported as edits too, this soon before or after.
local ECHO_US = 0.5e6

local arshift, max, min = bit.arshift, math.max, math.min

---@class Chore the changed stacks of one sheet
---@field key integer
---@field name string the sheet's
---@field stacks table<integer, {x: integer, z: integer, low: integer, high: integer}> mapblocks
---@field is_edit boolean?
---@field is_resumed boolean? its sheet may have been written already, with nobody told

local backlog = {}
local store = Store.new("backlog", FORMAT, 1)
local waiting, count, taken = {}, 0, {}

local function chore_at(x, z)
    local key = arshift(x, 3) + 1024 * arshift(z, 3)
    if not waiting[key] and count == MAX_WAITING_SHEETS then
        log.fault("the real map is behind", "some land is left out until `goanna-world scan`")
    elseif not waiting[key] then
        count = count + 1
        waiting[key] = {key = key, name = ("%d_%d"):format(arshift(x, 3), arshift(z, 3)),
            stacks = {}, due = core.get_us_time() + LAND_SETTLE_US, generated_at = -math.huge}
    end
    return waiting[key]
end

local function add(x, z, low, high)
    low, high = max(low, stack.LOWEST), min(high, stack.HIGHEST)
    local chore = low <= high and chore_at(x, z) or nil
    if chore then
        local slot = x % 8 + z % 8 * 8
        local place = chore.stacks[slot] or {x = x, z = z, low = low, high = high}
        place.low, place.high = min(place.low, low), max(place.high, high)
        chore.stacks[slot] = place
    end
    return chore
end

---Notes that a mapblock has been generated or found, or lies beside one that has.
function backlog.add_land(x, y, z)
    local chore = add(x, z, y, y)
    if chore then
        chore.generated_at = core.get_us_time()
    end
    if chore and chore.is_edit and chore.generated_at - chore.edited_at < ECHO_US then
        chore.is_edit, chore.due = false, chore.generated_at + LAND_SETTLE_US
    end
end

---Notes that a mapblock has been edited.
function backlog.add_edit(x, y, z)
    local chore = add(x, z, y, y)
    if chore and not chore.is_edit and core.get_us_time() - chore.generated_at >= ECHO_US then
        chore.is_edit, chore.edited_at = true, core.get_us_time()
        chore.due = min(chore.due, chore.edited_at + EDIT_SETTLE_US)
    end
end

---@param is_edit boolean
---@return Chore? chore the one of that sort that has been due longest
function backlog.take(is_edit)
    local best, due = nil, core.get_us_time()
    for key, chore in pairs(waiting) do
        if chore.due <= due and (chore.is_edit or false) == is_edit and not taken[key] then
            best, due = chore, chore.due
        end
    end
    if best then
        waiting[best.key], taken[best.key], count = nil, best, count - 1
    end
    return best
end

---@param chore Chore
function backlog.finish(chore)
    taken[chore.key] = nil
end

---@return integer sheets waiting or in hand
function backlog.size()
    local size = count
    for _ in pairs(taken) do
        size = size + 1
    end
    return size
end

---Keeps what is not finished for the next start.
function backlog.save()
    local parts = {}
    for _, chores in ipairs({waiting, taken}) do
        for _, chore in pairs(chores) do
            for _, each in pairs(chore.stacks) do
                parts[#parts + 1] = ("%d,%d,%d,%d"):format(each.x, each.z, each.low, each.high)
            end
        end
    end
    if parts[1] or store:get("stacks") then
        store:put("stacks", table.concat(parts, " "))
    end
end

function backlog.resume()
    for x, z, low, high in (store:get("stacks") or "")
            :gmatch("(%-?%d+),(%-?%d+),(%-?%d+),(%-?%d+)") do
        local chore = add(tonumber(x), tonumber(z), tonumber(low), tonumber(high))
        if chore then
            chore.is_resumed = true
        end
    end
end

return backlog
