-- Density nodes that choose among functions, or search one.

local floor, min = math.floor, math.min

local MAP_LIMIT = 32768

local types = {}

function types.range_choice(node, compiler)
    local least, limit = node:get("min_inclusive"):number(), node:get("max_exclusive"):number()
    local function is_within(value)
        return value >= least and value < limit
    end
    return ("(%s and %s or %s)"):format(
        compiler.call(is_within, (compiler.term(node:get("input")))),
        compiler.term(node:get("when_in_range")), (compiler.term(node:get("when_out_of_range"))))
end

local function ascending(cursors)
    local numbers = {}
    for index, cursor in ipairs(cursors) do
        numbers[index] = cursor:number()
        cursor:expect(index == 1 or numbers[index] > numbers[index - 1], "above the one before")
    end
    return numbers
end

-- How many of the ascending numbers a value has reached.
local function rank(numbers, value)
    local count = 0
    while count < #numbers and value >= numbers[count + 1] do
        count = count + 1
    end
    return count
end

function types.interval_select(node, compiler)
    local input, choices = compiler.density(node:get("input")).at, {}
    local thresholds = ascending(node:get("thresholds"):list())
    for index, choice in ipairs(node:get("functions"):list(1)) do
        choices[index] = compiler.density(choice).at
    end
    node:get("functions"):expect(#choices == #thresholds + 1, "one longer than thresholds")
    return compiler.call(function(x, y, z)
        return (choices[rank(thresholds, input(x, y, z)) + 1](x, y, z))
    end)
end

local function spline_of(cursor, compiler)
    if not cursor:is_object() then
        cursor:expect(type(cursor.value) == "number", "a number or a spline")
        return compiler.density(cursor).at
    end
    local coordinate, places, values, slopes = compiler.density(cursor:get("coordinate")).at,
        {}, {}, {}
    for index, point in ipairs(cursor:get("points"):list(1)) do
        places[index], slopes[index] = point:get("location"), point:get("derivative"):number()
        values[index] = spline_of(point:get("value"), compiler)
    end
    places = ascending(places)
    return function(x, y, z)
        local place = coordinate(x, y, z)
        local n = rank(places, place)
        if n == 0 or n == #places then
            n = math.max(1, n)
            return values[n](x, y, z) + slopes[n] * (place - places[n])
        end
        local run, from = places[n + 1] - places[n], values[n](x, y, z)
        local t, rise = (place - places[n]) / run, values[n + 1](x, y, z) - from
        local start, finish = slopes[n] * run - rise, rise - slopes[n + 1] * run
        return from + t * rise + t * (1 - t) * (start + t * (finish - start))
    end
end

function types.spline(node, compiler)
    return compiler.call(spline_of(node:get("spline"), compiler))
end

function types.find_top_surface(node, compiler)
    local density = compiler.density(node:get("density")).at
    local lowest = node:get("lower_bound"):integer(-MAP_LIMIT, MAP_LIMIT)
    local step = node:get("cell_height"):integer(1, MAP_LIMIT)
    return compiler.call(function(x, z, upper_bound)
        for y = floor(min(upper_bound, MAP_LIMIT) / step) * step, lowest, -step do
            if density(x, y, z) > 0 then
                return y
            end
        end
        return lowest
    end, "x, z, " .. compiler.term(node:get("upper_bound")))
end

return types
