-- Loaded into each async state: the tasks that the server thread hands to workers.

local path = core.get_modpath("tdl_far")
local import = dofile(path .. "/import.lua")(path)

local Lru = import("lru")
local Shelf = import("real/shelf")
local Survey = import("survey")
local area = import("area")
local canopy = import("forest/canopy")
local overlay = import("real/overlay")
local pack_tile = import("pack_tile")
local pages = import("pages")
local sampler = import("sampler")
local shell = import("shell")
local square = import("square")
local summary = import("summary")

-- Clients ask for several heights of the same ground in a row.
local REMEMBERED_COLUMNS = 64

local bake = {}

local function open_bake(source)
    if bake.identity ~= source.identity then
        local module = dofile(source.path .. "/column.lua")(source.path)
        local column, refresh, habitat = module.new(core.deserialize(source.snapshot))
        bake = {
            identity = source.identity, refresh = refresh,
            sampler = sampler.new(column, source.water,
                source.trees and canopy.new(core.deserialize(source.trees), habitat)),
        }
    end
    local revision = bake.refresh and bake.refresh()
    if not bake.columns or bake.refresh and (revision == nil or revision ~= bake.revision) then
        bake.columns, bake.revision = Lru.new(REMEMBERED_COLUMNS), revision
    end
end

local function sample_bake(sampling)
    local faults = bake.sampler.faults
    repeat until sampling:advance()
    if bake.sampler.faults > faults then
        error(bake.sampler.last_fault, 0)
    end
    return sampling
end

local function bake_columns(id)
    local key = ("%d %d"):format(area.centre(id))
    local columns = bake.columns:get(key)
    if columns then
        return columns
    end
    columns = shell.columns(sample_bake(shell.grid(bake.sampler, id)), bake.sampler)
    bake.columns:put(key, columns)
    return columns
end

local tasks = {reduce = import("reduce"), save_page = pages.save, prune_pages = pages.prune}

for name, task in pairs(import("real/tasks")) do
    tasks[name] = task
end

function tasks.merge(job)
    if job.bake then
        open_bake(job.bake)
    end
    local columns = job.bake and bake_columns(job.area) or job.columns
    return summary.merge(job.stored, job.parts, columns and shell.build(columns, job.area),
        job.header)
end

-- Leaves out the tiles that only the server thread can sample.
function tasks.tiles(job)
    local items, shelf = {}, job.real and Shelf.new(job.real)
    if job.bake then
        open_bake(job.bake)
    end
    for i, id in ipairs(job.ids) do
        local bytes, stamp = job.bytes[i], job.stamps[i]
        items[i] = job.stored[i] and pages.find(job.folder, id, stamp)
        if job.bake and not items[i] then
            bytes = pack_tile.encode(sample_bake(Survey.new(bake.sampler, id)))
        end
        if not items[i] and (bytes or job.is_explored) then
            items[i] = pack_tile.item(id, stamp, overlay(id,
                shelf and shelf:cells(square.split(id)), bytes, job.bake and bake.sampler))
        end
    end
    return items
end

function tasks.heights(job)
    open_bake(job.bake)
    local heights = {}
    for i, place in ipairs(job.places) do
        heights[i] = bake.sampler.sample(place.x, place.z, job.step) or false
    end
    return heights
end

tdl_far = {}

---An error in an async state stops the server, so none may escape.
---@return boolean ok, any result_or_cause
function tdl_far.run_task(name, input)
    local ok, result = pcall(tasks[name], input)
    return ok, ok and result or tostring(result)
end
