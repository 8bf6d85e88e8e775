-- Density functions, noises and the router. Expected values are worked out by hand.

local support, test, equal, contains = ...
local source = support.load("rules/source")

local SLOPE = {elevation = function(_, j) return 1000 + 30 * j end}
local land = support.ruled(SLOPE, {barrier = '"a/b"'}, {["density_function/a/b.json"] = "7"},
    {detail_metres = 0}).land

-- Single quotes stand for double ones, and X for the x of a node.
local function compile(text)
    text = text:gsub("%f[%w]X%f[%W]", "{'type': 'add', 'argument1': -1000, 'argument2': "
        .. "{'type': 'tdl:bake', 'field': 'ground'}}"):gsub("'", '"')
    return land.density(source.parse(text, "test.json"))
end

local function near(actual, expected)
    if not (math.abs(actual - expected) < 1e-9) then -- luacheck: ignore 581
        error(("expected %.12g, got %.12g"):format(expected, actual), 2)
    end
end

-- `values` gives the function's value at each y.
local function along_y(text, values)
    local at = compile(text).at
    for y, expected in pairs(values) do
        near(at(0, y, 0), expected)
    end
end

local function of(kind, argument)
    return ("{'type': '%s', 'argument': %s}"):format(kind, argument or "'y'")
end

local function both(kind, first, second)
    return ("{'type': '%s', 'argument1': %s, 'argument2': %s}"):format(kind, first, second)
end

test("numbers, ids, constants and settings", function()
    for text, value in pairs({
        ["-2.5"] = -2.5, ["'minecraft:y'"] = 9, ["'mine:a/b'"] = 7,
        [of("minecraft:constant", 3)] = 3, ["{'type': 'blend_alpha'}"] = 1,
        ["{'type': 'blend_offset'}"] = 0, ["{'type': 'beardifier'}"] = 0, [of("blend_density")] = 9,
        ["{'type': 'tdl:setting', 'name': 'cave_size'}"] = 45,
    }) do
        along_y(text, {[9] = value})
    end
end)

test("sums and maps", function()
    along_y(both("add", "'y'", 2), {[3] = 5})
    along_y(both("mul", "'y'", -2), {[3] = -6})
    along_y(both("min", "'y'", 2), {[3] = 2, [1] = 1})
    along_y(both("max", "'y'", 2), {[3] = 3, [1] = 2})
    along_y(of("abs"), {[-3] = 3, [2] = 2})
    along_y(of("square"), {[-3] = 9})
    along_y(of("cube"), {[-3] = -27})
    along_y(of("half_negative"), {[-4] = -2, [4] = 4})
    along_y(of("quarter_negative"), {[-4] = -1, [4] = 4})
    along_y(of("invert"), {[4] = 0.25, [-2] = -0.5})
    along_y(of("squeeze"), {[0.5] = 0.25 - 1 / 192, [7] = 11 / 24, [-7] = -11 / 24})
    along_y("{'type': 'clamp', 'input': 'y', 'min': -1, 'max': 2}", {[-5] = -1, [1] = 1, [5] = 2})
    along_y("{'type': 'y_clamped_gradient', 'from_y': -64, 'to_y': 320, 'from_value': 1.5,"
        .. "'to_value': -1.5}", {[-99] = 1.5, [32] = 0.75, [128] = 0, [999] = -1.5})
end)

test("choices", function()
    along_y("{'type': 'range_choice', 'input': 'y', 'min_inclusive': 2, 'max_exclusive': 4,"
        .. "'when_in_range': 0, 'when_out_of_range': 'y'}", {[1] = 1, [2] = 0, [3] = 0, [4] = 4})
    along_y("{'type': 'interval_select', 'input': 'y', 'thresholds': [0, 5],"
        .. "'functions': [10, 20, 30]}", {[-1] = 10, [0] = 20, [4] = 20, [5] = 30})
end)

test("a spline is cubic inside, linear outside, and may hold splines", function()
    local spline = "{'coordinate': 'y', 'points': [{'location': 0, 'value': 1, 'derivative': 2},"
        .. "{'location': 4, 'value': %s, 'derivative': -1}]}"
    local node = "{'type': 'spline', 'spline': %s}"
    -- At t = 1/4 the Hermite weights are 27/32, 9/64, 5/32 and -3/64.
    along_y(node:format(spline:format(3)), {[-2] = -3, [0] = 1, [1] = 2.625, [2] = 3.5, [6] = 1})
    along_y(node:format(spline:format(spline:format(3))), {[2] = 3.75, [6] = -1})
    along_y(node:format(5), {[2] = 5})
end)

test("find_top_surface steps down from a multiple of its step", function()
    local function top(surface, upper_bound)
        return compile(("{'type': 'find_top_surface', 'density': %s, 'upper_bound': %s,"
            .. "'lower_bound': -64, 'cell_height': 8}"):format(
            both("add", surface, both("mul", -1, "'y'")), upper_bound)).at(0, 500, 0)
    end
    equal({top(70, 100), top(64, 100), top(70, 47.5), top(-3, 9), top(-200, 9), top(70, -99)},
        {64, 56, 40, -8, -64, -64})
end)

test("caches and interpolation", function()
    local sum = both("add", of("square", "X"), of("square"))
    -- A cell is 8 by 8 by 8.
    near(compile(of("interpolated", sum)).at(2, 12, 5), 16 + 160)
    near(compile(of("interpolated", sum)).at(-8, -16, 5), 64 + 256)
    near(compile(of("flat_cache", sum)).at(-1, 5, 3), 16)
    near(compile(of("cache_2d", sum)).at(3, 5, 3), 9)
    for _, kind in ipairs({"cache_once", "cache_all_in_cell"}) do
        local at = compile(of(kind, sum)).at
        equal({at(3, 5, 3), at(3, 5, 3), at(3, 6, 3), at(4, 6, 3)}, {34, 34, 45, 52})
    end
end)

test("noise nodes scale, shift and stretch their noise", function()
    local noise, named = land.noise("surface"), "'noise': 'minecraft:surface'"
    local function at(text) return compile(text).at(12, 20, -36) end
    near(at("{'type': 'noise', 'xz_scale': 2, 'y_scale': 0.5, " .. named .. "}"),
        noise(24, 10, -72))
    near(at("{'type': 'shifted_noise', 'xz_scale': 2, 'y_scale': 0, 'shift_x': 1, 'shift_y': 'y',"
        .. "'shift_z': 3, " .. named .. "}"), noise(25, 20, -69))
    near(at(of("shift", "'surface'")), 4 * noise(3, 5, -9))
    near(at(of("shift_a", "'surface'")), 4 * noise(3, 0, -9))
    near(at(of("shift_b", "'surface'")), 4 * noise(-9, 3, 0))
    for mapper, scales in pairs({
        type_1 = {[-0.6] = 0.75, [-0.5] = 1, [0] = 1.5, [0.5] = 2},
        type_2 = {[-0.8] = 0.5, [-0.75] = 0.75, [-0.5] = 1, [0.5] = 2, [0.75] = 3},
    }) do
        for input, k in pairs(scales) do
            local text = "{'type': 'weird_scaled_sampler', 'input': %s, %s,"
                .. "'rarity_value_mapper': '%s'}"
            near(at(text:format(input, named, mapper)),
                k * math.abs(noise(12 / k, 20 / k, -36 / k)))
        end
    end
end)

test("a named noise weighs its octaves, and is smooth about zero", function()
    local octaves = support.load("rules/noises").octaves(
        source.parse('{"firstOctave": -4, "amplitudes": [0, 2, 0, 1]}', "test.json"))
    -- Three octaves from the first to the last that is not 0, so the factor is 15/12.
    for index, expected in ipairs({
        {1 / 8, 2 * 4 / 15}, {1.0181268882 / 8, 2 * 4 / 15}, {1 / 2, 1 / 15},
        {1.0181268882 / 2, 1 / 15},
    }) do
        near(octaves[index].frequency, expected[1])
        near(octaves[index].weight, expected[2] * 1.25)
    end
    local noise, sum, squares = land.noise("ore_gap"), 0, 0
    for n = 1, 20000 do
        local value = noise(n * 7.3, n * -11.9, n % 977 * 5)
        assert(math.abs(value - noise(n * 7.3 + 0.1, n * -11.9 + 0.1, n % 977 * 5 + 0.1)) < 0.03)
        sum, squares = sum + value, squares + value * value
    end
    assert(math.abs(sum / 20000) < 0.02 and math.abs(math.sqrt(squares / 20000) - 0.32) < 0.04)
    assert(noise(1, 2, 3) ~= land.noise("ore_vein_a")(1, 2, 3))
end)

test("a whole cell has the values of its nodes, within the range given for it", function()
    local cells = support.load("cells")
    local xs, ys, zs = cells.offsets(land)
    local wave = of("interpolated",
        "{'type': 'noise', 'noise': 'ore_gap', 'xz_scale': 2, 'y_scale': 2}")
    for _, density in ipairs({
        land.router.final_density, land.router.vein_ridged,
        compile(both("mul", of("cube", wave), both("max", of("squeeze", wave), "'y'"))),
    }) do
        local sample = cells.sampler(land, density)
        for n = 1, 40 do
            local x, y, z = 24 * n - 400, 1000 - 48 * n, 8 * n
            local low, high = density.range(x, y, z)
            for index, value in ipairs(sample(x, y, z)) do
                near(value, density.at(x + xs[index], y + ys[index], z + zs[index]))
                assert(low - 1e-9 <= value and value <= high + 1e-9)
            end
        end
    end
end)

test("the preliminary level is the ground's, at the corner of a quart", function()
    equal({land.preliminary(8, 0), land.preliminary(11, 3), land.preliminary(-1, 0)},
        {1008, 1008, 996})
end)

test("a flaw is named by file and path", function()
    for text, problem in pairs({
        [both("add", 1, of("abs", "true"))] = "test.json: $.argument2.argument: must be a number",
        ["{'type': 'abs'}"] = "$.argument: is missing",
        ["{'type': 'end_islands'}"] = '$.type: "end_islands" is not one of abs, add,',
        ["'loop'"] = 'tdl_worldgen/density_function/loop.json: $.argument: "loop" refers to itself',
        ["'absent'"] = "$: there is no file density_function/absent.json",
        ["'../roles'"] = "must be an id",
        ["{'type': 'tdl:bake', 'field': 'x; os.exit()'}"] = "$.field:",
        ["{'type': 'interval_select', 'input': 0, 'thresholds': [2, 1], 'functions': [1, 2, 3]}"] =
            "$.thresholds[1]: must be above the one before",
    }) do
        contains(select(2, pcall(support.ruled, SLOPE, {barrier = text:gsub("'", '"')}, {
            ["density_function/loop.json"] = '{"type": "abs", "argument": "loop"}',
        })), (problem:gsub("^test.json", "noise_settings.json"):gsub("%$([.:])",
            problem:find("loop") and "$%1" or "$.noise_router.barrier%1")))
    end
end)
