-- The conditions of surface rules. Each takes its cursor and the compiler, and returns an
-- expression in x, y, z, above, below and water (see rules/surface.lua). One that may
-- come out otherwise further down says where, through the column's `at_least` or `only_at`.

local import = ...
local noise = import("noise")
local number = import("rules/program").number

local MAX_OFFSET = 64
local MAP_LIMIT = 65536
local SNOW_TEMPERATURE, COOLING = 0.15, 0.00125
local STEEP_RISE = 4

local conditions = {}

local function anchor_y(anchor, layout)
    local keys = anchor:keys()
    local base = ({absolute = 0, above_bottom = layout.min_y, below_top = layout.max_y})[keys[1]]
    anchor:expect(base and #keys == 1, "one of absolute, above_bottom and below_top")
    local offset = anchor:get(keys[1]):integer(-MAP_LIMIT, MAP_LIMIT)
    return base + (keys[1] == "below_top" and -offset or offset)
end

local function set_of(list)
    local set = {}
    for _, name in ipairs(list:strings()) do
        set[name:gsub("^minecraft:", "")] = true
    end
    return set
end

local function between(value, least, most)
    return value >= least and value <= most
end

local function within(compiler, value, least, most)
    return compiler.call(between, ("%s, %s, %s"):format(value, number(least), number(most)))
end

local function at_least(compiler, level)
    return compiler.call(compiler.column.at_least, "y, " .. level)
end

-- Whether y clears a level; or whether the top of its rock does, which is so for all that rock.
local function clears(node, compiler, level)
    local factor = node:get("surface_depth_multiplier"):integer(-MAX_OFFSET, MAX_OFFSET)
    if factor ~= 0 then
        level = ("%s + %s * %s"):format(level, number(factor), compiler.surface_depth)
    end
    return node:get("add_stone_depth"):boolean() and ("(y + above >= %s)"):format(level)
        or at_least(compiler, level)
end

function conditions.y_above(node, compiler)
    return clears(node, compiler, number(anchor_y(node:get("anchor"), compiler.world.layout)))
end

-- With no water above, `water` is minus infinity and every y clears it.
function conditions.water(node, compiler)
    return clears(node, compiler,
        "water + " .. number(node:get("offset"):integer(-MAP_LIMIT, MAP_LIMIT)))
end

function conditions.stone_depth(node, compiler)
    local is_floor = node:get("surface_type"):choose({floor = true, ceiling = false})
    local reach = 1 + node:get("offset"):integer(-MAX_OFFSET, MAX_OFFSET)
    local range = node:get("secondary_depth_range"):integer(0, MAX_OFFSET)
    local limit = number(reach)
    if node:get("add_surface_depth"):boolean() then
        limit, reach = limit .. " + " .. compiler.surface_depth, reach + compiler.MAX_SURFACE_DEPTH
    end
    if range > 0 then
        limit = limit .. " + " .. compiler.call(compiler.column.secondary_depth, number(range))
    end
    compiler.reach = math.max(compiler.reach, reach + range)
    if not is_floor then
        return ("(not %s)"):format(at_least(compiler, "y - below + 1 + " .. limit))
    end
    -- The first test spares the noises for all but the top few nodes.
    return ("(above <= %s and %s)"):format(
        number(reach + range), at_least(compiler, ("y + above - (%s)"):format(limit)))
end

function conditions.biome(node, compiler)
    return ("%s[%s]"):format(
        compiler.bind(set_of(node:get("biome_is"))), compiler.call(compiler.column.biome_at, "y"))
end

function conditions.noise_threshold(node, compiler)
    -- Files written for other programs use the largest double for "no limit".
    return within(compiler, compiler.column_noise(node:get("noise")),
        node:get("min_threshold"):number(-math.huge, math.huge),
        node:get("max_threshold"):number(-math.huge, math.huge))
end

function conditions.vertical_gradient(node, compiler)
    local layout = compiler.world.layout
    local low = anchor_y(node:get("true_at_and_below"), layout)
    local high = math.max(low + 1, anchor_y(node:get("false_at_and_above"), layout))
    local salt = compiler.world.seed + noise.seed_of(node:get("random_name"):name())
    return ("(y <= %s or not %s and %s)"):format(number(low), at_least(compiler, number(high)),
        compiler.call(function(x, y, z)
            compiler.column.only_at(y)
            return noise.random(salt, x, y, z) < (high - y) / (high - low)
        end, "x, y, z"))
end

function conditions.above_preliminary_surface(_, compiler)
    return compiler.call(compiler.column.is_near_surface, "y")
end

function conditions.hole(_, compiler)
    return ("(%s <= 0)"):format(compiler.surface_depth)
end

function conditions.steep(_, compiler)
    local site_at = compiler.world.site_at
    local function height(x, z, dx, dz)
        local site = site_at(between(x % 16 + dx, 0, 15) and x + dx or x,
            between(z % 16 + dz, 0, 15) and z + dz or z)
        return math.max(site.ground_y, site.water_y)
    end
    -- North is +z here.
    return compiler.per_column(function(x, z)
        return height(x, z, 0, -1) >= height(x, z, 0, 1) + STEEP_RISE
            or height(x, z, -1, 0) >= height(x, z, 1, 0) + STEEP_RISE
    end)
end

function conditions.temperature(_, compiler)
    local site_at, cooling_y = compiler.world.site_at, compiler.world.layout.sea_level + 17
    -- The y over which it snows. The site's temperature is the ground's, so the fall with
    -- height up to there is added back.
    return at_least(compiler, compiler.call(function(x, z)
        local site = site_at(x, z)
        local rise = (site.temperature - SNOW_TEMPERATURE) / COOLING
            + math.max(0, site.ground_y - cooling_y)
        return rise < 0 and -math.huge or math.floor(cooling_y + rise - 8 * site.ragged) + 1
    end, "x, z"))
end

conditions["not"] = function(node, compiler)
    return ("(not %s)"):format(compiler.condition(node:get("invert")))
end

conditions["tdl:range"] = function(node, compiler)
    local least, most = node:find("min"), node:find("max")
    node:expect(least or most, "given a min or a max")
    local density = compiler.world.density(node:get("input"))
    local input = compiler.call(density.at, density.is_flat and "x, 0, z"
        or ("x, %s, z"):format(compiler.call(compiler.column.only_at, "y")))
    if least and most then
        return within(compiler, input, least:number(), most:number())
    end
    return ("(%s %s %s)"):format(input, least and ">=" or "<=", number((least or most):number()))
end

conditions["tdl:shaped"] = function(node, compiler)
    return ("%s[%s.kind]"):format(
        compiler.bind(set_of(node:get("kind_is"))), compiler.call(compiler.world.site_at, "x, z"))
end

return conditions
