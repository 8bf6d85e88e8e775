-- Reduces real mapblocks to summary records. Runs in async states.

local import = ...
local Palette = import("palette")
local record = import("record")
local release_run = import("release_run")

local OTHER, SOLID, LIQUID, IGNORE = 0, 1, 2, 3

local band, rshift, floor, max = bit.band, bit.rshift, math.floor, math.max

local function kind_of(name, drawtype)
    if name == "ignore" then
        return IGNORE
    elseif drawtype == "normal" or drawtype:find("^allfaces") or drawtype:find("^glasslike") then
        return SOLID
    end
    return (drawtype == "liquid" or drawtype == "flowingliquid") and LIQUID or OTHER
end

local traits = setmetatable({}, {__index = function(self, content)
    local name = core.get_name_from_content_id(content)
    local definition = core.registered_nodes[name] or {}
    local kind = kind_of(name, definition.drawtype or "normal")
    self[content] = {
        kind = kind,
        name = kind == LIQUID and definition.liquid_alternative_source or name,
        glow = math.min(15, definition.light_source or 0),
        -- In other nodes param1 is not light.
        light_mask = definition.paramtype == "light" and kind ~= IGNORE and 255 or 0,
    }
    return self[content]
end})

local content, light = {}, {}

-- Among equals, the first to reach the count wins.
local function commonest(votes, count)
    local tally, best, most = {}, nil, 0
    for i = 1, count do
        local name = votes[i]
        tally[name] = (tally[name] or 0) + 1
        if tally[name] > most then
            best, most = name, tally[name]
        end
    end
    return best
end

local tops = {}

-- Scans a cell from its top layer down. Returns its material, liquid depth, liquid, and
-- whether part of it is missing.
local function scan_cell(first, y_stride, z_stride)
    local count, covered, depth, liquid, missing = 0, 0, nil, nil, false
    for i = 0, 63 do
        local column, y = band(i, 15), 3 - rshift(i, 4)
        local node = traits[content[
            first + band(column, 3) + y * y_stride + rshift(column, 2) * z_stride]]
        if node.kind == SOLID then
            if band(rshift(covered, column), 1) == 0 then
                count, covered = count + 1, covered + bit.lshift(1, column)
                tops[count] = node.name
            end
        elseif node.kind == LIQUID then
            depth, liquid = depth or y + 1, liquid or node.name
        elseif node.kind == IGNORE then
            missing = true
        end
    end
    return count > 0 and commonest(tops, count) or nil, depth, liquid, missing
end

-- Returns the brightest day and night light, and how many nodes exist.
local function scan_block(first, y_stride, z_stride)
    local day, night, present = 0, 0, 0
    for i = 0, 4095 do
        local at = first + band(i, 15) + band(rshift(i, 4), 15) * y_stride + rshift(i, 8) * z_stride
        local node = traits[content[at]]
        local level = band(light[at], node.light_mask)
        day = max(day, band(level, 15), node.glow)
        night = max(night, rshift(level, 4), node.glow)
        present = present + (node.kind == IGNORE and 0 or 1)
    end
    return day, night, present
end

local function reduce_block(first, y_stride, palette)
    local z_stride = y_stride * 16
    local day, night, present = scan_block(first, y_stride, z_stride)
    if present == 0 then
        return record.NONE
    end
    local draft = record.draft(record.HAS_DATA + (present == 4096 and record.COMPLETE or 0))
    draft.day, draft.night = day, night
    local liquids = {}
    for cell = 0, 63 do
        local offset = cell % 4 + floor(cell / 4) % 4 * y_stride + floor(cell / 16) * z_stride
        local solid, depth, liquid, missing = scan_cell(first + 4 * offset, y_stride, z_stride)
        draft.solid[cell] = solid and (palette:index(solid) or 1) or missing and record.UNKNOWN or 0
        draft.depth[cell], liquids[#liquids + 1] = depth, liquid
    end
    draft.liquid = liquids[1] and (palette:index(commonest(liquids, #liquids)) or 1) or 0
    return record.encode(draft)
end

---@class Run neighbouring mapblocks along X
---@field slot integer of the first
---@field count integer
---@field map userdata a VoxelManip holding exactly those blocks

---@class Part some records of an area
---@field names string[]
---@field records table<integer, string> by slot

---@param runs Run[]
---@return Part
return function(runs)
    local palette, records = Palette.new(), {}
    for _, run in ipairs(runs) do
        run.map:get_data(content)
        light = run.map:get_light_data(light) -- 5.6 ignores the buffer.
        for i = 0, run.count - 1 do
            records[run.slot + i] = reduce_block(1 + 16 * i, 16 * run.count, palette)
        end
        release_run(run)
    end
    return {names = palette.names, records = records}
end
