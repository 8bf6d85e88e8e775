-- Frees the VoxelManip of a run that has been used.

-- The collector sees a VoxelManip as a few bytes, not 20 kB a block, and would let
-- hundreds of megabytes pile up. Where there is no `close`, it is given work in proportion.
local COLLECTOR_KB_PER_BLOCK = 4

---@param run Run
return function(run)
    local map = run.map
    run.map = nil
    if map.close then
        map:close()
    else
        collectgarbage("step", COLLECTOR_KB_PER_BLOCK * run.count)
    end
end
