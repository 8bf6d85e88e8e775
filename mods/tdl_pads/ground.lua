-- The ground at one column, given the shapes near it. Pure, and blind to the order of the shapes.

local mod = ...
local constants, geometry = mod.constants, mod.geometry

local ceil, floor, max, min, huge = math.ceil, math.floor, math.max, math.min, math.huge
local round, to_local, distance = geometry.round, geometry.to_local, geometry.distance

---All that the ground needs of a pad, a notch or one stretch of a route.
---@class Shape: Outline
---@field kind "pad"|"notch"|"route"
---@field y number the bed's top node, at its middle
---@field grade number the bed's rise for each node along its own z axis
---@field talus integer how far from the bed natural relief is cut or filled

local ground = {}

---@param shape Shape
---@param along number on its own z axis
---@return integer y of the bed there
function ground.bed_y(shape, along)
    return round(shape.y + shape.grade * max(-shape.half_z, min(shape.half_z, along)))
end

---@param gap number a distance from a bed
---@return number nodes that the talus may have risen or fallen there
function ground.talus_rise(gap)
    return (gap + 2 * constants.TOLERANCE) * constants.TALUS_SLOPE
end

-- Applies all shapes of one kind to the height `y`. Also returns the distance to the rectangle
-- whose bed holds the column, if one does: the nearest, else the largest, else the lowest.
local function level(shapes, kind, x, z, natural, y)
    local bed_y, bed_gap, bed_area = huge, huge, 0
    local low, low_gap, high, high_gap = -huge, 0, huge, 0
    for i = 1, #shapes do
        local shape = shapes[i]
        local across, along = to_local(shape, x, z)
        local gap = shape.kind == kind and geometry.bed_distance(shape, across, along) or huge
        if gap == 0 then
            local own_y, area = ground.bed_y(shape, along), shape.half_x * shape.half_z
            gap = distance(shape, across, along, 0)
            if gap < bed_gap or gap == bed_gap
                    and (area > bed_area or area == bed_area and own_y < bed_y) then
                bed_y, bed_gap, bed_area = own_y, gap, area
            end
        elseif gap <= constants.MAX_TALUS then
            local own_y, rise = ground.bed_y(shape, along), ground.talus_rise(gap)
            local least, most = own_y - rise, own_y + rise
            -- Past its talus a shape lets the relief be, but no other shape may undercut it.
            if gap > shape.talus then
                least, most = min(least, natural), max(most, natural)
            end
            if least > low or least == low and gap < low_gap then
                low, low_gap = least, gap
            end
            if most < high or most == high and gap < high_gap then
                high, high_gap = most, gap
            end
        end
    end
    if bed_gap < huge then
        return bed_y, bed_gap
    elseif ceil(low) > floor(high) then -- Beds too close for the slope steepen the ground.
        return round((low * high_gap + high * low_gap) / (low_gap + high_gap))
    end
    return max(ceil(low), min(floor(high), y))
end

local function cut(shapes, x, z, step, y, kind)
    for i = 1, #shapes do
        local shape = shapes[i]
        if shape.y < y and shape.kind == "notch" then
            local across, along = to_local(shape, x, z)
            if distance(shape, across, along, 0) == 0 then
                y, kind = shape.y, "shaft"
            end
        elseif shape.y < y and shape.kind == "pad" and step > 1
                and geometry.meets_cell(shape, x, z, step) then
            y, kind = shape.y, kind or "talus"
        end
    end
    return y, kind
end

---Routes come first, pads level what is left, and notches cut through both.
---@param shapes Shape[] at least all that reach the column
---@param natural integer the relief's top node
---@param step integer the width of the cell that the column stands for
---@return integer? y nil if the ground is untouched
---@return "platform"|"road"|"talus"|"shaft"|nil kind
function ground.at(shapes, x, z, natural, step)
    local graded, on_route = level(shapes, "route", x, z, natural, natural)
    local y, pad_gap = level(shapes, "pad", x, z, natural, graded)
    local kind = on_route and (pad_gap or huge) > constants.ROAD_MARGIN and "road"
        or pad_gap and "platform" or y ~= natural and "talus" or nil
    y, kind = cut(shapes, x, z, step, y, kind)
    if kind then
        return max(natural - constants.MAX_SHIFT, min(natural + constants.MAX_SHIFT, y)), kind
    end
end

return ground
