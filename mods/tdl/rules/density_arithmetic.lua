-- Density nodes that do sums.

local import = ...
local number = import("rules/program").number

local abs, min, max = math.abs, math.min, math.max

local types = {}

local function binary(pattern, limits)
    return function(node, compiler)
        local first, first_range = compiler.term(node:get("argument1"))
        local second, second_range = compiler.term(node:get("argument2"))
        local range = first_range and second_range and function(x, y, z)
            local a, b = first_range(x, y, z)
            return limits(a, b, second_range(x, y, z))
        end
        return pattern:format(first, second), range
    end
end

types.add = binary("(%s + %s)", function(a, b, c, d) return a + c, b + d end)
types.min = binary("min(%s, %s)", function(a, b, c, d) return min(a, c), min(b, d) end)
types.max = binary("max(%s, %s)", function(a, b, c, d) return max(a, c), max(b, d) end)
types.mul = binary("(%s * %s)", function(a, b, c, d)
    return min(a * c, a * d, b * c, b * d), max(a * c, a * d, b * c, b * d)
end)

-- For a function that never turns, except perhaps at zero.
local function mapped(map, argument, compiler)
    local code, range = compiler.term(argument)
    return compiler.call(map, code), range and function(x, y, z)
        local low, high = range(x, y, z)
        local a, b, c = map(low), map(high), map(max(low, min(high, 0)))
        return min(a, b, c), max(a, b, c)
    end
end

for name, map in pairs({
    abs = abs,
    square = function(value) return value * value end,
    cube = function(value) return value * value * value end,
    half_negative = function(value) return (max(value, value / 2)) end,
    quarter_negative = function(value) return (max(value, value / 4)) end,
    squeeze = function(value)
        value = max(-1, min(1, value))
        return value / 2 - value * value * value / 24
    end,
}) do
    types[name] = function(node, compiler) return mapped(map, node:get("argument"), compiler) end
end

function types.clamp(node, compiler)
    local least = node:get("min"):number()
    local most = node:get("max"):number(least, 1e9)
    return mapped(function(value) return (max(least, min(most, value))) end,
        node:get("input"), compiler)
end

function types.invert(node, compiler)
    return ("(1 / %s)"):format((compiler.term(node:get("argument"))))
end

function types.y_clamped_gradient(node, compiler)
    local from_y, to_y = node:get("from_y"):number(), node:get("to_y"):number()
    local from, to = node:get("from_value"):number(), node:get("to_value"):number()
    node:get("to_y"):expect(to_y ~= from_y, "other than from_y")
    local code = ("(%s + %s * max(0, min(1, (y - %s) / %s)))"):format(
        number(from), number(to - from), number(from_y), number(to_y - from_y))
    local at = compiler.compile(code, node)
    return code, function(x, y, z)
        local bottom, top = at(x, y, z), at(x, y + compiler.world.cell_height, z)
        return min(bottom, top), max(bottom, top)
    end
end

local function constant(value)
    return number(value), function() return value, value end
end

function types.constant(node)
    return constant(node:get("argument"):number())
end

types["tdl:setting"] = function(node, compiler)
    local numbers = {}
    for name, value in pairs(compiler.world.settings) do
        numbers[name] = type(value) == "number" and value or nil
    end
    return constant(node:get("name"):choose(numbers))
end

-- No old land or structure is ever blended in.
for name, value in pairs({blend_alpha = 1, blend_offset = 0, beardifier = 0}) do
    types[name] = function() return constant(value) end
end

function types.blend_density(node, compiler)
    return compiler.term(node:get("argument"))
end

return types
