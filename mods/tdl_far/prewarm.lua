-- Makes tiles that nobody has asked for yet: a bake's coarse levels at start-up, in memory, and
-- those that `/tdl_far prewarm` names, on disk.

local import = ...
local command = import("command")
local config = import("config")
local log = import("log")
local page_keeper = import("page_keeper")
local pages = import("pages")
local square = import("square")
local worker = import("worker")

local PREPARATION = {
    {radius = 8192, finest = 7}, {radius = math.huge, finest = 9}, {radius = math.huge, finest = 7},
}
local PAGE_EDGE = 2 ^ pages.SHIFT
local MAX_OPEN_PAGES = 4
local ORIGIN = {x = 0, z = 0}
local USAGE = "prewarm [<radius> <step> [<x> <z>] | stop]"

local prewarm = {}
local maker, preparation, run

-- The corners of the block of pages that holds a circle.
local function page_bounds(level, centre, radius)
    local function page(node) return bit.arshift(square.index(level, node), pages.SHIFT) end
    return page(centre.x - radius), page(centre.z - radius),
        page(centre.x + radius), page(centre.z + radius)
end

-- Returns the pages that touch a circle, coarsest first; nil if there may be more than `most`.
local function list_pages(centre, radius, finest, most)
    local list = {}
    for level = square.TOP_LEVEL, finest, -1 do
        local x0, z0, x1, z1 = page_bounds(level, centre, radius)
        for z = z0, z1 do
            for x = x0, x1 do
                if square.any_within(level + pages.SHIFT, x, z, x, z, centre, radius) then
                    list[#list + 1] = {level = level, x = x * PAGE_EDGE, z = z * PAGE_EDGE}
                end
            end
            if #list > most then
                return nil
            end
        end
    end
    return list
end

local function squares_of(page)
    local ids = {}
    for i = 0, pages.TILES - 1 do
        ids[#ids + 1] =
            square.of(page.level, page.x + i % PAGE_EDGE, page.z + math.floor(i / PAGE_EDGE))
    end
    return ids
end

-- A customer for the whole world's coarse tiles, those around the origin first.
local function new_preparation()
    local ids, taken = {}, {}
    for _, stage in ipairs(PREPARATION) do
        for _, page in ipairs(list_pages(ORIGIN, stage.radius, stage.finest, math.huge)) do
            for _, id in ipairs(squares_of(page)) do
                if not taken[id] and square.within(id, ORIGIN, stage.radius) then
                    ids[#ids + 1], taken[id] = id, true
                end
            end
        end
    end
    local done = 0
    return {
        next_order = function()
            done = math.min(done, #ids) + 1
            return ids[done]
        end,
        deliver = function() end,
    }
end

---A customer that stores whole pages.
---@class Run: Customer
local Run = {}
Run.__index = Run

function Run:report(text)
    log.write("action", text)
    core.chat_send_player(self.operator, text)
end

function Run:next_order()
    if not page_keeper.is_ready() then
        return nil
    end
    if not self.ids[1] and self.open_pages < MAX_OPEN_PAGES and self.list[self.begun + 1] then
        self.begun, self.open_pages = self.begun + 1, self.open_pages + 1
        self.ids = squares_of(self.list[self.begun])
        local name = pages.name(self.ids[1])
        self.filling[name] = {name = name, items = {}, lacking = #self.ids}
    end
    return table.remove(self.ids)
end

function Run:saved(name, ok, cause)
    self.open_pages = self.open_pages - 1
    if ok then
        self.maker:note_page(name)
    end
    if run == self and not ok then
        run = nil
        self:report("Prewarming stopped: " .. cause)
    elseif run == self and self.begun == #self.list and self.open_pages == 0 then
        run = nil
        self:report(("Prewarming is done: %d tiles are stored."):format(self.stored))
    end
end

function Run:deliver(id, made)
    local page = self.filling[pages.name(id)]
    page.items[#page.items + 1] = made and not made.unsure and made.item or nil
    page.lacking = page.lacking - 1
    if page.lacking == 0 then
        self.filling[page.name], self.stored = nil, self.stored + #page.items
        if not page_keeper.reserve(page.name, pages.size(page.items)) then
            return self:saved(page.name, false, "its share of tdl_far_storage_mb is full")
        end
        worker.run("save_page", {folder = self.maker.folder, name = page.name, items = page.items},
            function(ok, cause) self:saved(page.name, ok, cause) end)
    end
end

local function new_pages(list)
    local count = 0
    for _, page in ipairs(list) do
        count = count + (maker.stored[pages.name(squares_of(page)[1])] and 0 or 1)
    end
    return count
end

local function start(operator, centre, radius, step)
    local finest = table.indexof({1, 2, 4, 8, 16, 32, 64, 128, 256, 512}, step) - 1
    if finest < 0 then
        return false, "The step must be a power of two from 1 to 512."
    end
    local most = math.floor(config.packs.stored / pages.TILES)
    local list = list_pages(centre, radius, finest, most)
    if not list or maker.stored_pages + new_pages(list) > most then
        return false, ("That would store more than %d tiles. Choose a smaller radius or a larger "
            .. "step, or raise tdl_far_pack_stored_tiles."):format(config.packs.stored)
    elseif not list[1] then
        return false, "That place is outside the world."
    end
    run = setmetatable({maker = maker, operator = operator, list = list, begun = 0, stored = 0,
        ids = {}, filling = {}, open_pages = 0}, Run)
    page_keeper.hurry()
    return true, ("Prewarming %d pages of up to %d tiles."):format(#list, pages.TILES)
end

local function obey(operator, rest)
    local radius, step, place = rest:match("^(%d+)%s+(%d+)(.*)$")
    local x, z = (place or ""):match("^%s+(%-?%d+)%s+(%-?%d+)$")
    if not (rest == "" or rest == "stop" or place == "" or x) then
        return nil
    elseif not maker then
        return false, "There is no provider of tiles to prewarm."
    elseif rest == "stop" then
        run = nil
        return true, "Prewarming is stopped. What it stored is kept."
    elseif run then
        return rest == "", ("Prewarming is at page %d of %d."):format(run.begun, #run.list)
    elseif rest == "" then
        return true, ("Nothing is being prewarmed; %d pages are stored."):format(maker.stored_pages)
    end
    local player = core.get_player_by_name(operator)
    local centre = x and {x = tonumber(x), z = tonumber(z)} or player and player:get_pos() or ORIGIN
    return start(operator, centre, tonumber(radius), tonumber(step))
end

---Starts afresh for a new provider.
---@param new_maker Maker?
function prewarm.begin(new_maker)
    maker, run = new_maker, nil
    preparation = maker and maker.source.bake and new_preparation()
end

---@return Customer[]
function prewarm.customers()
    local customers = {preparation}
    customers[#customers + 1] = run
    return customers
end

command.add(USAGE, obey)

return prewarm
