-- With goanna_far_pregenerate, generates the map around Goanna players, an area at a time.

local import = ...
local Sweep = import("sweep")
local area = import("area")
local block_index = import("block_index")
local passes = import("passes")

local MAX_SWEEP_NODES = 2048
-- Leaves the map generator free for the blocks that players stand in.
local REST_US = 500e3

local pregenerate = {}
local sweep = Sweep.new(MAX_SWEEP_NODES)
local waiting = {}
local idle_from = 0

local function generate(id)
    local indexed = block_index.unread(id, function() return false end)
    if #indexed == area.BLOCKS then
        return
    end
    core.emerge_area(area.corner(id, 1), area.corner(id, area.BLOCKS), function(_, _, remaining)
        if remaining == 0 then
            idle_from = core.get_us_time() + REST_US
            passes.schedule(id, "announce")
        end
    end)
    idle_from = math.huge
end

function pregenerate.step()
    if core.get_us_time() < idle_from then
        return
    end
    if not waiting[1] then
        waiting = sweep:next()
    end
    if waiting[1] then
        generate(table.remove(waiting, 1))
    end
end

return pregenerate
