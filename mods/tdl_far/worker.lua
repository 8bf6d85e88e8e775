-- Hands the tasks of async.lua to the engine's workers.

local import = ...
local meter = import("meter")
local tally = import("tally")

local worker = {}

-- The engine copies this function's code alone, so it must have no upvalues.
local function in_worker(task, input)
    return tdl_far.run_task(task, input)
end

---@param task string
---@param input any plain data
---@param on_done fun(ok: boolean, result_or_cause: any) called in a later server step
function worker.run(task, input, on_done)
    meter.waking(core.handle_async, in_worker, function(ok, result)
        tally.jobs_in_workers = tally.jobs_in_workers - 1
        meter.run(task, on_done, ok, result)
    end, task, input)
    tally.jobs_in_workers = tally.jobs_in_workers + 1
end

return worker
