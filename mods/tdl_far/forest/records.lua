-- Reduces the records of another mod's `forest` function to one crown a cell.

local MAX_RECORDS = 4096
local WHOLE = 255
-- Such functions are written for the steps of surface tiles. These stand in for the others.
local KNOWN_STEP = {[1] = 4, [2] = 4, [32] = 16, [256] = 128, [512] = 128}

local function summarise(records, step)
    local footprints, leaves, most = {}, {}, nil
    local covered, weights, bottom, top = 0, 0, 0, 0
    for _, record in ipairs(records) do
        local area = (record.size or 1) ^ 2 * (record.coverage or WHOLE) / WHOLE
        -- Layers of one tree share a footprint.
        local place = record.x .. " " .. record.z
        local before = footprints[place] or 0
        footprints[place] = math.max(before, area)
        covered, weights = covered + footprints[place] - before, weights + area
        bottom, top = bottom + area * record.bottom, top + area * record.top
        leaves[record.name] = (leaves[record.name] or 0) + area
        most = most and leaves[most.name] >= leaves[record.name] and most or record
    end
    if covered > 0 then
        -- A record's top is exclusive.
        return most.name, most.param2, covered / step ^ 2, bottom / weights + 0.5,
            top / weights - 0.5
    end
end

---@param forest fun(x: integer, z: integer, step: integer): table[]?
---@return Canopy
return function(forest)
    return function(x, z, step)
        step = KNOWN_STEP[step] or step
        local records = forest(x - x % step + step / 2, z - z % step + step / 2, step) or {}
        if #records > MAX_RECORDS then
            error(("forest returned over %d records for one cell"):format(MAX_RECORDS), 0)
        end
        return summarise(records, step)
    end
end
