-- Loaded into each async state: the tasks that a pass hands to workers.

local path = core.get_modpath("tdl_far")
local import = dofile(path .. "/import.lua")(path)

local Lru = import("lru")
local area = import("area")
local sampler = import("sampler")
local shell = import("shell")
local summary = import("summary")

-- Clients ask for several heights of the same ground in a row.
local REMEMBERED_COLUMNS = 64

local bake = {}

local function open_bake(source, identity)
    if bake.identity ~= identity then
        local module = dofile(source.path .. "/column.lua")(source.path)
        bake = {
            identity = identity,
            sampler = sampler.new(module.new(core.deserialize(source.snapshot)), source.water),
            columns = Lru.new(REMEMBERED_COLUMNS),
        }
    end
end

local function bake_columns(id)
    local key = ("%d %d"):format(area.centre(id))
    local columns = bake.columns:get(key)
    if columns then
        return columns
    end
    local grid, faults = shell.grid(bake.sampler, id), bake.sampler.faults
    repeat until grid:advance()
    if bake.sampler.faults > faults then
        error(bake.sampler.last_fault, 0)
    end
    columns = shell.columns(grid, bake.sampler)
    bake.columns:put(key, columns)
    return columns
end

local tasks = {reduce = import("reduce")}

function tasks.merge(job)
    if job.bake then
        open_bake(job.bake, job.header.identity)
    end
    local columns = job.bake and bake_columns(job.area) or job.columns
    return summary.merge(job.stored, job.parts, columns and shell.build(columns, job.area),
        job.header)
end

tdl_far = {}

---An error in an async state stops the server, so none may escape.
---@return boolean ok, any result_or_cause
function tdl_far.run_task(name, input)
    local ok, result = pcall(tasks[name], input)
    return ok, ok and result or tostring(result)
end
