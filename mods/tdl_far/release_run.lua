-- Frees the VoxelManip of a run that has been used.

-- The collector sees a VoxelManip as a few bytes, not 20 kB a block, and would let hundreds of
-- megabytes pile up. Where there is no `close`, it is given work in proportion, but only once
-- blocks have piled up: one step of it may walk another mod's huge table, for many milliseconds.
local COLLECTOR_KB_PER_BLOCK = 4
local MAX_UNCOLLECTED_BLOCKS = 1024

local oldest = setmetatable({}, {__mode = "v"})
local uncollected = 0

---@param run Run
return function(run)
    local map = run.map
    run.map = nil
    if map.close then
        return map:close()
    end
    if not oldest.map then
        oldest.map, uncollected = map, 0
    end
    uncollected = uncollected + run.count
    if uncollected > MAX_UNCOLLECTED_BLOCKS then
        collectgarbage("step", COLLECTOR_KB_PER_BLOCK * run.count)
    end
end
