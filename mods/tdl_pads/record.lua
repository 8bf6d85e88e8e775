-- Turns a caller's definition into a quantised record, or says what is wrong with it. Pure.

local mod = ...
local constants, geometry = mod.constants, mod.geometry

local PLACE, DEPTH = constants.MAX_COORDINATE, constants.MAX_DEPTH
local TURN = 2 * math.pi

---A definition, and what was measured for it. See doc/pads.md for the fields.
---@class Record
---@field id string
---@field kind "pad"|"notch"|"route"
---@field state "active"|"inside"|"disabled"|"waiting"

local record = {}

local function refuse(text, ...)
    error({reason = text:format(...)})
end

local function quantise(value, steps)
    return geometry.round(value * steps) / steps
end

local function number(source, name, least, most, default, steps)
    local value = source[name]
    if value == nil then
        value = default
    end
    if type(value) ~= "number" or not (value >= least and value <= most) then
        refuse("%s must be a number from %s to %s", name, least, most)
    end
    return quantise(value, steps or constants.STEPS_PER_NODE)
end

local function read_footprint(definition, into)
    into.x, into.z = number(definition, "x", -PLACE, PLACE), number(definition, "z", -PLACE, PLACE)
    into.half_x = number(definition, "half_x", 0, PLACE)
    into.half_z = number(definition, "half_z", 0, PLACE)
    if math.min(into.half_x, into.half_z) < 0.5 then
        refuse("the footprint is flat: make it at least one node wide and long "
            .. "(half_x and half_z of 0.5)")
    end
    local turns = number(definition, "yaw", -1000, 1000, 0, 1e9) / TURN
    into.yaw = geometry.round(turns * constants.STEPS_PER_TURN) % constants.STEPS_PER_TURN
        / constants.STEPS_PER_TURN * TURN
    local apron = into.apron or 0
    local radius = math.sqrt((into.half_x + apron) ^ 2 + (into.half_z + apron) ^ 2)
    if radius > constants.MAX_RADIUS then
        refuse("the reach is too large: a corner is %d nodes from the middle, and the limit is %d; "
            .. "make the footprint or the apron smaller, or use several pads",
            math.ceil(radius), constants.MAX_RADIUS)
    end
end

local function read_points(given)
    if type(given) ~= "table" or #given < 2 or #given > constants.MAX_ROUTE_POINTS then
        refuse("points must list 2 to %d places", constants.MAX_ROUTE_POINTS)
    end
    local points, total = {}, 0
    for i = 1, #given do
        local point = type(given[i]) == "table" and given[i] or refuse("point %d is no place", i)
        points[i] = {
            x = number(point, "x", -PLACE, PLACE), z = number(point, "z", -PLACE, PLACE),
            y = point.y ~= nil and number(point, "y", -PLACE, PLACE, nil, 1) or nil,
        }
        local last = points[i - 1]
        local length = last and math.sqrt((points[i].x - last.x) ^ 2 + (points[i].z - last.z) ^ 2)
        if length and length < 1 then
            refuse("points %d and %d are less than a node apart: leave one out", i - 1, i)
        end
        total = total + (length or 0)
    end
    if total > constants.MAX_ROUTE_LENGTH then
        refuse("the route is %d nodes long, and the limit is %d: split it into several",
            math.ceil(total), constants.MAX_ROUTE_LENGTH)
    end
    return points
end

local readers = {}

function readers.pad(definition, into)
    into.apron = number(definition, "apron", 0, PLACE, constants.APRON)
    into.height_offset = number(definition, "height_offset", -DEPTH, DEPTH, 0)
    read_footprint(definition, into)
end

function readers.notch(definition, into)
    into.depth = number(definition, "depth", 1, DEPTH, nil, 1)
    read_footprint(definition, into)
end

function readers.route(definition, into)
    into.points = read_points(definition.points)
    into.half_width = number(definition, "half_width", 0.5, constants.MAX_ROUTE_HALF_WIDTH,
        constants.ROUTE_HALF_WIDTH)
    into.max_grade = number(definition, "max_grade", 0, constants.TALUS_SLOPE,
        constants.ROUTE_GRADE, constants.STEPS_PER_GRADE)
end

local function read(kind, definition)
    if type(definition) ~= "table" then
        refuse("the definition must be a table")
    end
    local id, enabled = definition.id, definition.enabled
    if type(id) ~= "string" or #id > constants.MAX_ID_BYTES or not id:find("^[%w_.:-]+$") then
        refuse("the id must be 1 to %d letters, digits or _ . : -", constants.MAX_ID_BYTES)
    elseif enabled ~= nil and type(enabled) ~= "boolean" then
        refuse("enabled must be true or false")
    end
    local made = {id = id, kind = kind, enabled = enabled ~= false}
    readers[kind](definition, made)
    return made
end

---@param kind "pad"|"notch"|"route"
---@param definition any
---@return Record? record not yet measured
---@return string? reason
function record.new(kind, definition)
    local ok, result = pcall(read, kind, definition)
    if ok then
        return result
    end
    return nil, type(result) == "table" and result.reason or error(result, 0)
end

---@return boolean whether two values are the same plain data
function record.equal(a, b)
    if type(a) ~= "table" or type(b) ~= "table" then
        return a == b
    end
    for key in pairs(b) do
        if a[key] == nil then
            return false
        end
    end
    for key, value in pairs(a) do
        if not record.equal(value, b[key]) then
            return false
        end
    end
    return true
end

---@param made Record
---@return Outline[] outlines of its beds; a route has none until it is measured
function record.outlines(made)
    if made.kind ~= "route" then
        return {geometry.outline(made)}
    end
    local outlines, stations = {}, made.stations or {}
    for i = 2, #stations do
        local from, to = stations[i - 1], stations[i]
        local length = to.along - from.along
        outlines[i - 1] = {
            x = (from.x + to.x) / 2, z = (from.z + to.z) / 2,
            cos = (to.z - from.z) / length, sin = (from.x - to.x) / length,
            half_x = 0, half_z = length / 2, apron = 0, radius = made.half_width,
            y = (from.y + to.y) / 2, grade = (to.y - from.y) / length, talus = to.talus,
        }
    end
    return outlines
end

---@param made Record
---@return Shape[] shapes that it would have if it were active
function record.shapes(made)
    local shapes = record.outlines(made)
    for _, shape in ipairs(shapes) do
        shape.kind, shape.y, shape.grade = made.kind, shape.y or made.y, shape.grade or 0
        shape.talus = shape.talus or made.talus or 0
    end
    return shapes
end

return record
