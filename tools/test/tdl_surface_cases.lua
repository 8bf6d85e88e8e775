-- Surface rules: each condition on whole columns, then the rules that the mod ships.

local support, test, equal = ...

local FLAT, SMOOTH = {elevation = 100}, {detail_metres = 0, place_ores = false}
local SILENT = '{"firstOctave": 0, "amplitudes": [0]}'
-- With silent noises the surface depth is 3, and the secondary noise 0.
local PLAIN_NOISES = {["noise/surface.json"] = SILENT, ["noise/surface_secondary.json"] = SILENT}
local MARK = '{"type": "block", "result_state": {"Name": "horizon:wood"}}'

local function quoted(text)
    return (text:gsub("'", '"'))
end

-- A density that is hollow from y = low to high.
local function cave(low, high)
    return quoted(("{'type': 'range_choice', 'input': 'y', 'min_inclusive': %d,"
        .. "'max_exclusive': %d, 'when_in_range': -1, 'when_out_of_range': 1}")
        :format(low, high + 1))
end

-- A builder whose only rule marks the nodes for which a condition holds.
local function marking(condition, changes, spec, files)
    local all = {
        surface_rule = ('{"type": "condition", "if_true": %s, "then_run": %s}'):format(
            quoted(condition), MARK),
        final_density = "1", ore_veins_enabled = "false", aquifers_enabled = "false",
    }
    for key, text in pairs(changes or {}) do
        all[key] = text
    end
    return support.ruled(spec or FLAT, all, files or PLAIN_NOISES, SMOOTH)
end

-- The runs of marked nodes from y = 120 to -40, as text. It is the same node by node.
local function marked(builder, x, z)
    local nodes, runs = builder.column(x or 0, z or 0, -40, 120), {}
    for y = 120, -40, -1 do
        local name = nodes[y + 41]
        equal(builder.column(x or 0, z or 0, y, y)[1], name)
        if name == "horizon:wood" then
            local starts, ends = nodes[y + 42] ~= name, nodes[y + 40] ~= name
            runs[#runs + 1] = (starts and " " .. y or "")
                .. (ends and not starts and ".." .. y or "")
        end
    end
    return table.concat(runs):sub(2)
end

local function stone_depth(side, offset, add, range)
    return ("{'type': 'stone_depth', 'surface_type': '%s', 'offset': %d, 'add_surface_depth': %s,"
        .. "'secondary_depth_range': %d}"):format(side, offset, tostring(add), range)
end

local function clears(start, multiplier, add)
    return ("{%s, 'surface_depth_multiplier': %d, 'add_stone_depth': %s}"):format(
        start, multiplier, tostring(add))
end

test("stone_depth counts from floors and from ceilings", function()
    local hollow = {final_density = cave(60, 69)}
    equal(marked(marking(stone_depth("floor", 0, false, 0), hollow)), "100 59")
    equal(marked(marking(stone_depth("floor", 1, true, 0), hollow)), "100..96 59..55")
    equal(marked(marking(stone_depth("floor", 0, false, 7), hollow)), "100..97 59..56")
    equal(marked(marking(stone_depth("ceiling", 1, false, 0), hollow)), "71..70")
    equal(marked(marking(stone_depth("ceiling", 20, true, 0), hollow)), "93..70")
end)

test("fluid ends a run of stone from below, but does not restart the count from above", function()
    local flooded = {final_density = cave(-9, -5)}
    equal(marked(marking(stone_depth("ceiling", 0, false, 0), flooded)), "-4")
    equal(marked(marking(stone_depth("floor", 0, false, 0), flooded)), "100")
    equal(marked(marking(stone_depth("floor", 0, false, 0), {final_density = cave(-35, 9)})),
        "100 -36")
end)

test("water is measured from the water above, wherever that stands", function()
    local function water(offset, multiplier, add)
        return clears("'type': 'water', 'offset': " .. offset, multiplier, add)
    end
    local lake = {elevation = 90, level = 96, distance = 0}
    equal(marked(marking(water(0, 0, false))), "100..-40")
    equal(marked(marking(water(-6, 0, false), nil, lake)), "")
    equal(marked(marking(water(-8, 0, false), nil, lake)), "90..89")
    equal(marked(marking(water(-8, -1, false), nil, lake)), "90..86")
    equal(marked(marking(water(-6, 0, true), nil, lake)), "90..-40")
    equal(marked(marking(water(-5, 0, true), nil, lake)), "")
    equal(marked(marking(water(-6, 0, false), {final_density = cave(60, 69)}, lake)), "59..48")
    -- A pool up to y = 0. Far under it the rock counts as it would without the cave.
    equal(marked(marking(water(-7, 0, false), {final_density = cave(-4, 9)})),
        "100..10 -5..-6 -17..-40")
end)

test("y_above, its anchors, and not", function()
    local function y_above(anchor, multiplier, add)
        return clears("'type': 'y_above', 'anchor': " .. anchor, multiplier, add)
    end
    local bounds = {min_y = "-64", height = "384"}
    equal(marked(marking(y_above("{'absolute': 90}", 0, false))), "100..90")
    equal(marked(marking(y_above("{'above_bottom': 150}", 2, false), bounds)), "100..92")
    equal(marked(marking(y_above("{'below_top': 229}", 0, false), bounds)), "100..90")
    equal(marked(marking(y_above("{'absolute': 101}", 0, true))), "100..-40")
    equal(marked(marking(y_above("{'absolute': 102}", 0, true))), "")
    equal(marked(marking(("{'type': 'not', 'invert': %s}"):format(
        y_above("{'absolute': 90}", 0, false)))), "89..-40")
end)

test("the minimum surface level is blended over 16 nodes, plus the depth less 8", function()
    local condition = "{'type': 'above_preliminary_surface'}"
    equal(marked(marking(condition, {preliminary_surface_level = "70.9"})), "100..65")
    -- The ground is 100 at x = 0 and 116 at x = 16, so the corners are at 50 and 58.
    equal(marked(marking(condition, {preliminary_surface_level = quoted("{'type': 'mul',"
        .. "'argument1': 0.5, 'argument2': {'type': 'tdl:bake', 'field': 'ground'}}")},
        {elevation = function(_, j) return 100 + 30 * j end}), 7, 0), "107..48")
    equal(marked(marking(condition, {preliminary_surface_level = "200"})), "100..88")
end)

test("surface depth follows its noise with jitter; at 0 it is a hole", function()
    local builder = marking("{'type': 'hole'}", nil, nil,
        {["noise/surface.json"] = '{"firstOctave": -3, "amplitudes": [2]}'})
    local noise, holes, raised = builder.land.noise("surface"), 0, 0
    for x = -900, 900 do
        local is_hole = select(2, builder.land.ground(x, 5)).name == "horizon:wood"
        local depth, plain = builder.land.surface.column.surface_depth(), 2.75 * noise(x, 0, 5) + 3
        assert(depth == math.modf(plain) or depth == math.modf(plain + 0.25))
        equal(is_hole, depth <= 0)
        holes, raised = holes + (is_hole and 1 or 0), raised + depth - math.modf(plain)
    end
    -- On average the jitter adds an eighth.
    assert(holes > 50 and raised > 150 and raised < 300)
end)

test("noise_threshold reads its noise at y = 0, within both limits", function()
    local builder = marking("{'type': 'noise_threshold', 'noise': 'ore_gap',"
        .. "'min_threshold': -0.1, 'max_threshold': 0.2}")
    local hits = 0
    for x = 0, 400 do
        local value, nodes = builder.land.noise("ore_gap")(x, 0, 3), builder.column(x, 3, 50, 50)
        equal(nodes[1] == "horizon:wood", value >= -0.1 and value <= 0.2)
        hits = hits + (nodes[1] == "horizon:wood" and 1 or 0)
    end
    assert(hits > 40 and hits < 360)
    equal(marked(marking("{'type': 'noise_threshold', 'noise': 'surface', 'min_threshold': 0,"
        .. "'max_threshold': 1.7976931348623157e308}")), "100..-40")
end)

test("vertical_gradient thins out linearly", function()
    local builder = marking("{'type': 'vertical_gradient', 'random_name': 'a',"
        .. "'true_at_and_below': {'absolute': 10}, 'false_at_and_above': {'absolute': 14}}")
    local shares = {0, 0, 0, 0, 0, 0}
    for x = 1, 800 do
        for index, name in ipairs(builder.column(x, 0, 9, 14)) do
            shares[index] = shares[index] + (name == "horizon:wood" and 1 or 0)
        end
    end
    equal({shares[1], shares[2], shares[6]}, {800, 800, 0})
    for index, expected in pairs({[3] = 600, [4] = 400, [5] = 200}) do
        assert(math.abs(shares[index] - expected) < 50)
    end
end)

test("steep holds on north and east faces, within a square of 16", function()
    local function is_steep(along_x, along_z, x, z)
        return select(2, marking("{'type': 'steep'}", nil, {elevation = function(i, j)
            return 5000 + 30 * (along_x * j + along_z * i)
        end}).land.ground(x or 5, z or 5)).name == "horizon:wood"
    end
    equal({is_steep(-2, 0), is_steep(0, -2), is_steep(2, 0), is_steep(0, 2), is_steep(-1, -1)},
        {true, true, false, false, false})
    equal({is_steep(-2, 0, 16, 5), is_steep(0, -2, 5, 15), is_steep(-4, 0, 16, 5)},
        {false, false, true})
end)

test("temperature is below 0.15, falling 0.00125 a node from 17 over the sea", function()
    local land = marking("{'type': 'temperature'}").land
    local function is_cold(temperature, y, ragged)
        local site = land.terrain.sample(0, 0)
        site.ground_y, site.temperature, site.ragged = 0, temperature, ragged or 0
        return land.surface.block_at(0, y, 0, 1, 1, -math.huge) ~= false
    end
    equal({is_cold(0.149, -50), is_cold(0.151, 18), is_cold(0.151, 19)}, {true, false, true})
    equal({is_cold(0.2501, 98), is_cold(0.2501, 99), is_cold(0.2501, 91, 1)}, {false, true, true})
end)

test("biome is the nearest in climate, or the game's at the surface", function()
    local function found(name, climate)
        local changes = {vegetation = "-1", continents = "-1", erosion = "1"}
        for key, value in pairs(climate) do
            changes[key] = value
        end
        local builder = marking(("{'type': 'biome', 'biome_is': ['%s']}"):format(name), changes,
            {elevation = 100, celsius = 26, rain = 60})
        local top, bottom = marked(builder):match("^(%-?%d+)%.%.(%-?%d+)$")
        return tonumber(top), tonumber(bottom)
    end
    local function within_jitter(top, bottom, first, last)
        assert(math.abs(top - first) <= 4 and math.abs(bottom - last) <= 4, top .. " " .. bottom)
    end
    equal({found("desert", {})}, {100, -40})
    -- Half way from depth 0 to 0.2, and from 0.9 to 1, at 128 nodes to 1.
    local top, bottom = found("tdl:lush_caves", {vegetation = "0.8"})
    within_jitter(top, bottom, 100 - 12.8, 100 - 121.6)
    top, bottom = found("tdl:dripstone_caves", {continents = "0.9"})
    within_jitter(top, bottom, 100 - 12.8, 100 - 121.6)
    top, bottom = found("tdl:deep_caves", {erosion = "-0.5"})
    within_jitter(top, bottom, 100 - 134.4, -40)
    equal(found("tdl:lush_caves", {continents = "0.9"}), nil)
end)

test("tdl:range tests a density function", function()
    equal(marked(marking("{'type': 'tdl:range', 'input': 'y', 'min': 3, 'max': 9}")), "9..3")
    equal(marked(marking("{'type': 'tdl:range', 'input': 'tdl:cover', 'max': 2}")), "100..98")
end)

test("bandlands repeats after 192 nodes, shifted by its noise", function()
    local builder = support.ruled({elevation = 500},
        {surface_rule = '{"type": "bandlands"}', final_density = "1", ore_veins_enabled = "false"})
    local noise, first, kinds = builder.land.noise("clay_bands_offset"), nil, {}
    for x = 0, 900, 100 do
        local shift = math.floor(4 * noise(x, 0, 0) + 0.5)
        local nodes = builder.column(x, 0, 10 - shift, 10 - shift + 383)
        first, kinds[shift] = first or nodes, true
        for index = 1, 192 do
            equal({nodes[index], nodes[index + 192]}, {first[index], first[index]})
            kinds[nodes[index]] = true
        end
    end
    assert(kinds["horizon:red_terracotta"] and kinds["horizon:white_terracotta"])
    assert(kinds[1] or kinds[-1])
end)

test("the first result of a sequence wins, with its param2", function()
    local land = support.ruled(FLAT, {surface_rule = quoted("{'type': 'sequence', 'sequence': ["
        .. "{'type': 'sequence', 'sequence': []}, {'type': 'block', 'result_state':"
        .. "{'Name': 'minecraft:sand', 'Properties': {'param2': '7'}}}, " .. MARK .. "]}")}).land
    local _, top = land.ground(0, 0)
    equal({top.name, top.param2}, {"horizon:sand", 7})
end)

-- The runs of a column's top nodes, each name once.
local function layers(spec, x, depth)
    local builder = support.ruled(spec, nil, nil, {cave_amount = 0, detail_metres = 0})
    local ground_y, names = builder.land.ground(x, 0), {}
    local nodes = builder.column(x, 0, ground_y - depth, ground_y)
    for index = #nodes, 1, -1 do
        names[#names + 1] = nodes[index] ~= nodes[index + 1] and nodes[index]:match(":(.*)") or nil
    end
    return table.concat(names, " ")
end

test("sand lies on sandstone; cliffs show rock, badlands bands and peaks snow", function()
    local function slope(rise, celsius, rain)
        return {elevation = function(_, j) return 300 + rise * j end,
            celsius = celsius, rain = rain}
    end
    equal(layers(slope(0, 14, 1400), 0, 12), "dirt_with_moss dirt stone")
    equal(layers(slope(0, 26, 60), 0, 12), "desert_sand sandstone stone")
    equal(layers({elevation = 1, distance = 30}, 0, 12), "sand sandstone stone")
    equal(layers(slope(60, 16, 900), 0, 12), "stone")
    equal(layers({elevation = 4000}, 0, 12), "snow stone")
    assert(select(2, layers(slope(40, 26, 60), 0, 12):gsub("terracotta", "")) >= 3)
end)
