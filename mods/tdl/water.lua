-- Rivers and lakes: where they lie in one cell of the bake, and how they shape the ground.
-- Lengths are in metres unless named otherwise.

local floor, sqrt, min, max = math.floor, math.sqrt, math.min, math.max

local BANK_WIDTHS = 2.5
local CORNERS = {6, 7, 10, 11}
-- Column and row steps to the neighbours that come later in a window.
local LATER_NEIGHBOURS = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}}
local NO_LAKE = -math.huge

local water = {MAX_RIVER_DEPTH = 24, MAX_REACH = 300 * BANK_WIDTHS}

---Half the width, and the depth, of the river that drains an area in square kilometres.
function water.channel(catchment)
    return max(2, min(300, 0.7 * sqrt(catchment))),
        max(1, min(water.MAX_RIVER_DEPTH, 0.35 * catchment ^ 0.3))
end

---Cuts a river's bed or bank into the ground. The ground is only ever lowered.
function water.carve(ground, level, distance, half_width, depth)
    local across = distance / half_width
    if across < 1 then
        return min(ground, level - depth * sqrt(1 - across * across))
    end
    local t = min(1, (across - 1) / (BANK_WIDTHS - 1))
    return min(ground, level + 0.5 + (ground - level - 0.5) * t * t * (3 - 2 * t))
end

---How far from its centre line a river shapes the ground.
function water.reach(half_width)
    return BANK_WIDTHS * half_width
end

---The centre lines through one cell. Interpolated distances alone would break a stream
---narrower than a pixel into pools.
function water.new_cell()
    -- Each segment is six numbers: u, v, their steps, the level and its step.
    local segments, used = {}, 0
    local cell = {lake_level = NO_LAKE}

    local function add(column, row, step_u, step_v, level, end_level)
        segments[used + 1], segments[used + 2] = column - 1, row - 1
        segments[used + 3], segments[used + 4] = step_u, step_v
        segments[used + 5], segments[used + 6] = level, end_level - level
        used = used + 6
    end

    local function link(distances, levels, index)
        local column, row = (index - 1) % 4, floor((index - 1) / 4)
        local before = used
        for n = 1, 4 do
            local step_u, step_v = LATER_NEIGHBOURS[n][1], LATER_NEIGHBOURS[n][2]
            local other = index + step_u + 4 * step_v
            if (column + step_u) % 4 == column + step_u and distances[other] == 0 then
                add(column, row, step_u, step_v, levels[index], levels[other])
            end
        end
        if used == before then
            add(column, row, 0, 0, levels[index], levels[index])
        end
    end

    ---Takes the cell's three windows.
    function cell.load(elevations, levels, distances)
        used, cell.lake_level = 0, NO_LAKE
        local nearest = min(distances[6], distances[7], distances[10], distances[11])
        local farthest = max(distances[6], distances[7], distances[10], distances[11])
        if nearest == 0 then
            for n = 1, 4 do
                local index = CORNERS[n]
                if distances[index] == 0 and elevations[index] < levels[index] - 0.5 then
                    cell.lake_level = max(cell.lake_level, levels[index])
                end
            end
        end
        if farthest > 0 and min(unpack(distances, 1, 16)) == 0 then
            for index = 1, 16 do
                if distances[index] == 0 then
                    link(distances, levels, index)
                end
            end
        end
    end

    ---Pixels from (u, v) to the nearest centre line and the level there; huge if none is near.
    function cell.nearest(u, v)
        local best, level = math.huge, 0
        for at = 0, used - 1, 6 do
            local du, dv = u - segments[at + 1], v - segments[at + 2]
            local step_u, step_v = segments[at + 3], segments[at + 4]
            local t = (du * step_u + dv * step_v) / max(1, step_u * step_u + step_v * step_v)
            t = max(0, min(1, t))
            du, dv = du - t * step_u, dv - t * step_v
            local square = du * du + dv * dv
            if square < best then
                best, level = square, segments[at + 5] + t * segments[at + 6]
            end
        end
        return sqrt(best), level
    end

    return cell
end

return water
