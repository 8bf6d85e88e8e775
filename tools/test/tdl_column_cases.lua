-- The column function.

local support, test, equal = ...
local abs, min, max = math.abs, math.min, math.max

local function column_of(spec, settings)
    local folder, manifest = support.make_bake(spec)
    return support.column(support.snapshot(folder, manifest, settings))
end

local function share_of(column, name)
    local count = 0
    for n = 0, 2499 do
        count = count + (select(2, column(n % 50 * 16 - 400, math.floor(n / 50) * 16 - 400))
            == "horizon:" .. name and 1 or 0)
    end
    return count / 2500
end

local SMOOTH = {detail_metres = 0}

test("without detail, the ground passes through every pixel", function()
    local column = column_of(support.HILLS, SMOOTH)
    for i = 3, 29 do
        for j = -29, 29 do
            equal(column(30 * j, 30 * i), math.floor(support.HILLS.elevation(i, j) + 0.5))
        end
    end
end)

test("an even slope has no terraces at the pixels", function()
    local column = column_of({elevation = function(i, j) return 4000 + 30 * j - 60 * i end}, SMOOTH)
    for n = -200, 200 do
        equal({(column(n, 7)), (column(7, n))}, {4000 + n - 14, 4007 - 2 * n})
    end
end)

test("a cliff has no rim", function()
    local column = column_of({elevation = function(_, j) return j > 0 and 100 or 900 end}, SMOOTH)
    for x = -60, 0 do
        assert(abs(column(x, 11) - 900) <= 1 and abs(column(30 - x, 11) - 100) <= 1)
    end
end)

test("scale and sea level move the land", function()
    local column = column_of({elevation = function(_, j) return 300 + 10 * j end},
        {detail_metres = 0, nodes_per_pixel = 3, sea_level = -20})
    equal({(column(0, 0)), (column(30, 0))}, {10, 20})
    local ground_y, _, water_y = column(5000, 0)
    equal({ground_y, water_y}, {-140, -20})
end)

test("outside the bake lies ocean; dry land has no water", function()
    local column = column_of({elevation = 50}, SMOOTH)
    equal({column(-30000, 30000)},
        {-1200, "horizon:sand", 0, "horizon:sand", "horizon:water_source", 0})
    local _, _, water_y, _, water, param2 = column(0, 0)
    assert(water_y == nil and water == nil and param2 == 0)
end)

test("detail is slight on flats, strong on slopes, and follows the seed's last digit", function()
    local function roughest(gradient, seed)
        local snapshot = support.snapshot(support.make_bake({
            elevation = function(_, j) return 2000 + gradient * 30 * j end,
        }))
        snapshot.seed = seed
        local column, worst, heights = support.column(snapshot), 0, {}
        for z = -800, 800 do
            heights[#heights + 1] = column(0, z)
            worst = max(worst, abs(heights[#heights] - 2000))
        end
        return worst, table.concat(heights)
    end
    local steep, heights = roughest(1, "18446744073709551614")
    assert(roughest(0, "1") <= 1 and steep >= 4 and steep <= 26)
    assert(heights == select(2, roughest(1, "18446744073709551614")))
    assert(heights ~= select(2, roughest(1, "18446744073709551615")))
end)

test("a column does not depend on those asked before it", function()
    local snapshot = support.snapshot(support.make_bake(support.HILLS))
    local forwards, backwards, seen = support.column(snapshot), support.column(snapshot), {}
    local function describe(column, n)
        local ground_y, top, water_y = column(n % 300 * 7 - 1050, math.floor(n / 300) * 3 - 90)
        return ground_y .. top .. tostring(water_y)
    end
    for n = 0, 17999 do
        seen[n] = describe(forwards, n)
    end
    for n = 17999, 0, -1 do
        equal(describe(backwards, n), seen[n])
    end
end)

local function diagonal_stream(catchment)
    return {
        elevation = function(i, j) return 100 + 3 * abs(i - j) end, level = 100,
        distance = function(i, j) return 30 * math.ceil(abs(i - j) / 2) end, catchment = catchment,
    }
end

test("a narrow diagonal stream is unbroken at every scale", function()
    for _, scale in ipairs({30, 7, 1}) do
        local column = column_of(diagonal_stream(8), {nodes_per_pixel = scale})
        for n = -25 * scale, 25 * scale do
            for dx = 0, 1 do
                local ground_y, _, water_y, _, water = column(n + dx, n)
                equal({water_y, water}, {math.floor(100 * scale / 30 + 0.5),
                    "horizon:river_water_source"})
                assert(ground_y < water_y)
            end
            equal(select(3, column(n + 3 + scale / 5, n)), nil)
        end
    end
end)

test("too small a catchment makes no stream, nor does a level far from water", function()
    equal(select(3, column_of(diagonal_stream(5))(0, 0)), nil)
    equal(select(3, column_of({elevation = 50, level = 90, catchment = 99})(0, 0)), nil)
end)

test("a river's width and depth follow its catchment, and its banks hold it", function()
    local spec = setmetatable({catchment = 10000, elevation = 1830}, {__index = support.HILLS})
    local column = column_of(spec, SMOOTH)
    equal({(column(0, 0)), (select(3, column(0, 69))), select(3, column(0, 71)) or "dry"},
        {1794, 1800, "dry"})
    equal({(column(0, 71)), (column(0, 180))}, {1801, 1830})
end)

test("a lake is level and reaches its shore", function()
    local function bowl(i, j) return 480 + 2 * math.sqrt(i * i + j * j) end
    local column = column_of({elevation = bowl, level = 500, distance = function(i, j)
        return math.floor(bowl(i, j) + 0.5) < 500 and 0 or max(30, 15 * (bowl(i, j) - 499))
    end})
    for z = -340, 340, 5 do
        for x = -340, 340 do
            local ground_y, _, water_y = column(x, z)
            equal(water_y, ground_y < 500 and 500 or nil)
        end
    end
end)

test("climate picks the game's biomes, high above the sea too", function()
    local function mostly(name, spec, settings)
        local share = share_of(column_of(spec, settings), name)
        assert(share > 0.6, ("%s covers only %.2f"):format(name, share))
    end
    mostly("desert_sand", {elevation = 200, celsius = 26, rain = 60})
    mostly("dirt_with_moss", {elevation = 200, celsius = 14, rain = 1400})
    mostly("dirt_with_sage", {elevation = 1800, celsius = 19, rain = 250})
    mostly("dirt_with_needles", {elevation = 2400, celsius = 19, rain = 900})
    mostly("snow", {elevation = 3600, celsius = 19})
    mostly("dirt_with_moss", {elevation = 3600, celsius = 14}, {lapse_rate = 0})
    mostly("dirt_with_dry_grass", {elevation = 1800, celsius = 21, rain = 200}, {orographic = 0})
    mostly("dirt_with_moss", {elevation = 1800, celsius = 23, rain = 400}, {orographic = 3})
    mostly("stone", {elevation = function(_, j) return 2000 + 50 * j end, celsius = 35})
    mostly("dirt_with_grass", {elevation = 200, rain = 1400}, {use_game_biomes = false})
    mostly("sand", {elevation = 1, distance = 30}, SMOOTH)
end)

test("climate stretch moves the climate and not the land", function()
    local spec = {elevation = 200, celsius = function(_, j) return j > 16 and -20 or 14 end}
    local plain, stretched = column_of(spec), column_of(spec, {climate_stretch = 4})
    equal(plain(200, 0), (stretched(200, 0)))
    equal(select(2, stretched(200, 0)), "horizon:snow")
    assert(select(2, plain(200, 0)) ~= "horizon:snow")
end)

test("a snow line is no contour line", function()
    local column = column_of({elevation = function(_, j) return 1800 + 9 * j end})
    local lowest, highest = math.huge, -math.huge
    for z = -800, 800, 20 do
        local x = -900
        while x < 900 and select(2, column(x, z)) ~= "horizon:snow" do
            x = x + 1
        end
        assert(abs(x) < 900, "no snow line")
        lowest, highest = min(lowest, (column(x, z))), max(highest, (column(x, z)))
    end
    assert(highest - lowest > 60)
end)

test("a game with neither biomes nor aliases still gets its own nodes", function()
    local folder, manifest = support.make_bake({elevation = 50})
    local snapshot = support.snapshot(folder, manifest, nil, {game = {
        registered_aliases = {}, registered_biomes = {},
        registered_nodes = {["a:rock"] = {}, ["b:rock"] = {}, ["a:brine"] = {drawtype = "liquid"}},
    }})
    local _, top, _, _, water = support.column(snapshot)(9000, 0)
    equal({top, water}, {"a:rock", "a:brine"})
end)
