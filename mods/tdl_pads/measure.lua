-- Measures the relief under a record: its level or its profile, and the width of its talus. Pure.

local mod = ...
local constants, geometry, ground = mod.constants, mod.geometry, mod.ground

local abs, ceil, max, min, huge = math.abs, math.ceil, math.max, math.min, math.huge

---@alias Relief fun(x: integer, z: integer): integer? nil where the bake cannot be read

local UNREADABLE = {}
local measure = {}

-- Runs `work` on a relief that never answers nil, and notes in the record the span that it read.
local function reading(made, relief, work)
    local low, high = huge, -huge
    local ok, cause = pcall(work, function(x, z)
        local y = relief(x, z) or error(UNREADABLE)
        low, high = min(low, y), max(high, y)
        return y
    end)
    if not ok then
        return cause ~= UNREADABLE and error(cause, 0)
    end
    made.low, made.high = min(made.low or low, low), max(made.high or high, high)
    return true
end

local function median(outline, relief)
    local heights, last = {}, constants.SAMPLES_PER_SIDE - 1
    for row = 0, last do
        for column = 0, last do
            heights[#heights + 1] = relief(geometry.column_at(outline,
                (2 * column / last - 1) * (outline.half_x + outline.apron),
                (2 * row / last - 1) * (outline.half_z + outline.apron)))
        end
    end
    table.sort(heights)
    return heights[(#heights + 1) / 2]
end

-- A ring around a bed is twelve pieces: in each quarter, two half sides and the arc between them.
-- Returns the place at a fraction of a piece, and the piece's length.
local function on_ring(shape, gap, piece, fraction)
    local half_x, half_z = shape.half_x + shape.apron, shape.half_z + shape.apron
    local radius, angle = shape.radius + gap, fraction * math.pi / 2
    local across, along, length = half_x + radius, fraction * half_z, half_z
    if piece >= 8 then
        across, along = half_x + radius * math.cos(angle), half_z + radius * math.sin(angle)
        length = radius * math.pi / 2
    elseif piece >= 4 then
        across, along, length = fraction * half_x, half_z + radius, half_x
    end
    return piece % 2 == 0 and across or -across, piece % 4 < 2 and along or -along, length
end

local function is_within_slope(shape, relief, across, along)
    local x, z = geometry.column_at(shape, across, along)
    across, along = geometry.to_local(shape, x, z)
    return abs(relief(x, z) - ground.bed_y(shape, along))
        <= ground.talus_rise(geometry.bed_distance(shape, across, along))
end

-- Returns a place on a ring where the talus has not met the relief yet.
local function find_misfit(shape, relief, gap)
    for piece = 0, 11 do
        local count = max(1, ceil((select(3, on_ring(shape, gap, piece, 0)))))
        for i = 0, count do
            if not is_within_slope(shape, relief, on_ring(shape, gap, piece, i / count)) then
                return piece, i / count
            end
        end
    end
end

-- The first ring that meets the relief all round, and whether the cap came first.
local function talus_width(shape, relief)
    local piece, fraction
    for gap = 1, constants.MAX_TALUS do
        -- The last misfit's bearing is the likeliest to fail again, which spares most rings.
        if not piece or is_within_slope(shape, relief, on_ring(shape, gap, piece, fraction)) then
            piece, fraction = find_misfit(shape, relief, gap)
        end
        if not piece then
            return gap, false
        end
    end
    return constants.MAX_TALUS, true
end

local function stations_along(points, relief)
    local stations = {}
    local function add(x, z, along, pin)
        stations[#stations + 1] = {x = x, z = z, along = along, pin = pin,
            natural = relief(geometry.round(x), geometry.round(z))}
    end
    add(points[1].x, points[1].z, 0, points[1].y)
    for i = 2, #points do
        local from, to, start = points[i - 1], points[i], stations[#stations].along
        local length = math.sqrt((to.x - from.x) ^ 2 + (to.z - from.z) ^ 2)
        local count = ceil(length / constants.STATION_SPACING)
        for n = 1, count do
            add(from.x + (to.x - from.x) * n / count, from.z + (to.z - from.z) * n / count,
                start + length * n / count, n == count and to.y or nil)
        end
    end
    return stations
end

-- The lowest line within the grade that is nowhere under a field of the stations, and the highest
-- that is nowhere over it, at one station.
local function envelopes(stations, field, at, grade)
    local over, under = -huge, huge
    for _, station in ipairs(stations) do
        local y, rise = station[field], grade * abs(station.along - at.along)
        over, under = max(over, (y or -huge) - rise), min(under, (y or huge) + rise)
    end
    return over, under
end

-- Midway between the envelopes, the deepest cut or fill is as shallow as the grade allows.
local function grade_route(made, relief)
    local stations = stations_along(made.points, relief)
    made.stations, made.deepest = {}, 0
    for i, station in ipairs(stations) do
        local over, under = envelopes(stations, "natural", station, made.max_grade)
        local least, most = envelopes(stations, "pin", station, made.max_grade)
        local y = max(least, min(most, (over + under) / 2))
        made.too_steep = made.too_steep or least > most + constants.TOLERANCE or nil
        made.deepest = max(made.deepest, ceil(abs(y - station.natural)))
        made.stations[i] = {x = station.x, z = station.z, along = station.along, y = y}
    end
    made.talus, made.clipped = 0, false
    for i, shape in ipairs(mod.record.outlines(made)) do
        local width, clipped = talus_width(shape, relief)
        made.stations[i + 1].talus = width
        made.talus, made.clipped = max(made.talus, width), made.clipped or clipped
    end
end

---Fills in what depends on the record alone: `median`, or a route's `stations`.
---@param made Record
---@param relief Relief
---@return boolean readable
function measure.survey(made, relief)
    local readable = reading(made, relief, function(known)
        if made.kind == "route" then
            grade_route(made, known)
        else
            made.median = median(geometry.outline(made), known)
        end
    end)
    if readable and made.kind == "pad" then
        local y = made.median + made.height_offset
        made.deepest = ceil(max(made.high - y, y - made.low))
    end
    return readable
end

---Fills in `talus` and `clipped`, for a pad whose `y` is settled.
---@param made Record
---@param relief Relief
---@return boolean readable
function measure.talus(made, relief)
    return reading(made, relief, function(known)
        made.talus, made.clipped = talus_width(mod.record.shapes(made)[1], known)
    end)
end

---@param made Record a surveyed one
---@return string? reason why it cannot be built
function measure.objection(made)
    if made.too_steep then
        return "the given heights are too steep: raise max_grade, or lengthen the route"
    elseif (made.deepest or 0) > constants.MAX_DEPTH then
        return ("it would cut or fill %d nodes deep, and the limit is %d: choose flatter ground")
            :format(made.deepest, constants.MAX_DEPTH)
    end
end

return measure
