-- Density nodes that read a noise or the bake.

local import = ...
local number = import("rules/program").number

local FIELDS = {}
for name in ("ground height slope shade hollow exposure shore inland summer heat humidity "
    .. "broad patchy ragged"):gmatch("%S+") do
    FIELDS[name] = name
end

-- Each is the scale below the first limit, then a limit and the scale from there on, and so on.
local RARITIES = {
    type_1 = {0.75, -0.5, 1, 0, 1.5, 0.5, 2},
    type_2 = {0.5, -0.75, 0.75, -0.5, 1, 0.5, 2, 0.75, 3},
}

local types = {}

types["tdl:bake"] = function(node, compiler)
    return compiler.call(compiler.world.site_at, "x, z") .. "." .. node:get("field"):choose(FIELDS)
end

local function scaled_noise(node, compiler, shift_x, shift_y, shift_z)
    local across, up = number(node:get("xz_scale"):number()), number(node:get("y_scale"):number())
    return compiler.call(compiler.world.noise(node:get("noise")),
        ("x * %s + %s, %s + %s, z * %s + %s"):format(
            across, shift_x, up == number(0) and "0" or "y * " .. up, shift_y, across, shift_z))
end

function types.noise(node, compiler)
    return scaled_noise(node, compiler, "0", "0", "0")
end

function types.shifted_noise(node, compiler)
    return scaled_noise(node, compiler, compiler.term(node:get("shift_x")),
        compiler.term(node:get("shift_y")), (compiler.term(node:get("shift_z"))))
end

for name, position in pairs({
    shift = "x / 4, y / 4, z / 4", shift_a = "x / 4, 0, z / 4", shift_b = "z / 4, x / 4, 0",
}) do
    types[name] = function(node, compiler)
        return ("(4 * %s)"):format(
            compiler.call(compiler.world.noise(node:get("argument")), position))
    end
end

function types.weird_scaled_sampler(node, compiler)
    local steps = node:get("rarity_value_mapper"):choose(RARITIES)
    local noise = compiler.world.noise(node:get("noise"))
    return compiler.call(function(x, y, z, input)
        local at = 1
        while steps[at + 1] and input >= steps[at + 1] do
            at = at + 2
        end
        local scale = steps[at]
        return scale * math.abs(noise(x / scale, y / scale, z / scale))
    end, "x, y, z, " .. compiler.term(node:get("input")))
end

return types
