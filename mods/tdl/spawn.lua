-- Finds dry, open, level ground near the origin.

local MAP_LIMIT = 30900
local FIRST_RING, RING_GROWTH, POINTS_PER_RING = 8, 1.1, 48
local PLOT_RADIUS = 8
local MAX_PLOTS_TRIED = 32

local function is_standing_room(plot, x, z)
    local index = plot.index(x, z)
    local ground_y = plot.ground_y[index]
    for _, step in ipairs({0, -1, 1, -plot.width, plot.width}) do
        if math.abs(plot.shade_y[index + step] - ground_y) > 1 then
            return false
        end
    end
    return plot.shade_y[index] == ground_y and not plot.mouth[index]
end

local function standing_room_near(surveyor, x, z)
    local plot = surveyor.plot(x - PLOT_RADIUS, z - PLOT_RADIUS, x + PLOT_RADIUS, z + PLOT_RADIUS)
    local best, least = nil, math.huge
    for dz = -PLOT_RADIUS, PLOT_RADIUS do
        for dx = -PLOT_RADIUS, PLOT_RADIUS do
            if dx * dx + dz * dz < least and is_standing_room(plot, x + dx, z + dz) then
                least = dx * dx + dz * dz
                best = {x = x + dx, y = plot.ground_y[plot.index(x + dx, z + dz)] + 0.5, z = z + dz}
            end
        end
    end
    return best
end

-- Iterates over the origin, then points on ever wider rings.
local function outwards()
    local count = -1
    return function()
        count = count + 1
        local radius = count == 0 and 0 or FIRST_RING * RING_GROWTH ^ (count / POINTS_PER_RING)
        local angle = 2 * math.pi * count / POINTS_PER_RING
        if radius < MAP_LIMIT then
            return math.floor(radius * math.cos(angle)), math.floor(radius * math.sin(angle))
        end
    end
end

local spawn = {}

---Where a player's feet go. With no such ground, on whatever lies at the origin.
---@param column tdl.Column
---@param surveyor table from survey.new
---@return {x: number, y: number, z: number}
function spawn.find(column, surveyor)
    local tried = 0
    for x, z in outwards() do
        local _, _, water_y = column(x, z)
        if not water_y and tried < MAX_PLOTS_TRIED then
            tried = tried + 1
            local position = standing_room_near(surveyor, x, z)
            if position then
                return position
            end
        end
    end
    local plot = surveyor.plot(0, 0, 0, 0)
    return {x = 0, y = plot.shade_y[plot.index(0, 0)] + 0.5, z = 0}
end

---Returns a function that gives spawn.find's answer, and searches again once a shaper has moved
---any ground.
---@param column tdl.Column
---@param surveyor table from survey.new
---@return fun(): {x: number, y: number, z: number}
function spawn.finder(column, surveyor)
    local position, revision
    return function()
        local latest = surveyor.refresh()
        if latest == nil or latest ~= revision then
            position, revision = spawn.find(column, surveyor), latest
        end
        return position
    end
end

return spawn
