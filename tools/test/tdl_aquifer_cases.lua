-- Aquifers and veins, under routers of constants.

local support, test, equal = ...
local aquifer, veins = support.load("aquifer"), support.load("veins")

-- What aquifer.lua and veins.lua need of a land. Functions are numbers or functions.
local function new_land(values, ground)
    local router = {}
    for key, plain in pairs({
        erosion = 0, depth = 0, fluid_level_floodedness = 0, fluid_level_spread = 0, lava = 0,
        barrier = 0, vein_gap = 0,
    }) do
        local value = values[key] or plain
        router[key] = {at = type(value) == "function" and value or function() return value end}
    end
    return {
        router = router, seed = 1, air = "air", water = "water", lava = "lava",
        layout = {sea_level = 63, lava_level = -54, aquifers = true,
            lava_depth = values.lava_depth},
        preliminary = type(ground) == "function" and ground or function() return ground end,
    }
end

local function status(values, ground, y)
    local found = aquifer.statuses(new_land(values, ground))(0, y, 0)
    return found.level < -1e5 and "dry" or found.fluid .. " " .. found.level
end

test("a buried centre is dry, has a level of its own, or the sea's", function()
    local function flooded(value, spread, y)
        return status({fluid_level_floodedness = value, fluid_level_spread = spread}, 100, y)
    end
    equal({flooded(0.4, 0, 10), flooded(0.41, 0, 10), flooded(0.8, 0, 10), flooded(0.81, 0, 10)},
        {"dry", "water 20", "water 20", "water 63"})
    equal({flooded(0.5, 0.7, 45), flooded(0.5, -0.1, -1), flooded(0.5, 1, 90)},
        {"water 66", "water -23", "water 100"})
    equal({flooded(0, 0, 120), flooded(0, 0, 121)}, {"dry", "water 63"})
    equal(status({fluid_level_floodedness = 1, erosion = -0.3, depth = 1}, 100, 10), "dry")
end)

test("a centre near a sea floor takes the sea, less readily the deeper it lies", function()
    equal(status({fluid_level_floodedness = -1}, 30, 27), "water 63")
    -- 32 under the floor's level plus 8, the two limits are 0.25 and -0.2.
    local function flooded(value) return status({fluid_level_floodedness = value}, 30, 6) end
    equal({flooded(0.26), flooded(0.24), flooded(-0.19), flooded(-0.21)},
        {"water 63", "water 20", "water 20", "dry"})
    local function sea_at(sea_x)
        return status({}, function(x) return x == sea_x and 30 or 100 end, 40)
    end
    equal({sea_at(-48), sea_at(16), sea_at(32), sea_at(-64)},
        {"water 63", "water 63", "dry", "dry"})
end)

test("deep levels turn to lava", function()
    local function pocket(lava, ground, y, depth)
        return status({fluid_level_floodedness = 0.5, lava = lava, lava_depth = depth}, ground, y)
    end
    equal({pocket(-0.31, 100, -20), pocket(0.3, 100, -20), pocket(1, 100, 10)},
        {"lava -20", "water -20", "water 20"})
    equal({pocket(1, 3000, 2890, 100), pocket(1, 3000, 2930, 100)}, {"lava 2900", "water 2940"})
    local fill = aquifer.new(new_land({}, 100))
    equal({fill(0, -55, 0, -1), fill(0, 30, 0, -1)}, {"lava", "air"})
end)

test("pressure", function()
    local function pressure(a, b, y, fluid)
        return aquifer.pressure({level = a, fluid = "water"}, {level = b, fluid = fluid or "water"},
            function() return 0.25 end, 0, y, 0)
    end
    equal({pressure(20, 20, 5, "lava"), pressure(20, 20, 5), pressure(20, 20, 25, "lava")},
        {2, 0, 0})
    -- Between levels 10 and 30 the mean is 20, and half the difference 10.
    for y, expected in pairs({
        [28] = 2 * (1 + 0.25), [32] = 2 * (-1 + 0.25), [37] = 2 * -3, [19] = 2 * 12.5 / 3,
        [11] = 2 * (1.5 + 0.25), [4] = 2 * (-0.25 + 0.25),
    }) do
        assert(math.abs(pressure(10, 30, y) - expected) < 1e-9, y)
    end
end)

test("centres are jittered in cells of 16, 12 and 16", function()
    local centre_at, seen = aquifer.centres(new_land({}, 100)), {x = {}, y = {}, z = {}}
    for n = -300, 300 do
        local centre = centre_at(n, n % 7, -n)
        seen.x[centre.x - 16 * n + 1], seen.z[centre.z + 16 * n + 1] = true, true
        seen.y[centre.y - 12 * (n % 7) + 1] = true
    end
    equal({#seen.x, #seen.y, #seen.z, seen.x[0], seen.y[0], seen.z[0]}, {10, 9, 10})
end)

test("rock stands between a wet aquifer and a dry one, unless the hollow is too strong", function()
    local fill = aquifer.new(new_land(
        {fluid_level_floodedness = function(x) return x < 0 and 0.9 or 0 end}, 200))
    local function walls(density)
        local count = 0
        for z = 0, 99 do
            equal({fill(-30, 30, z, density), fill(30, 30, z, density), fill(-30, 70, z, density)},
                {"water", "air", "air"})
            local is_walled = false
            for x = -20, 20 do
                is_walled = is_walled or not fill(x, 30, z, density)
            end
            count = count + (is_walled and 1 or 0)
        end
        return count
    end
    assert(walls(-0.1) > 90 and walls(-1000) == 0)
end)

test("with aquifers off, every hollow under the sea's level is flooded", function()
    local land = new_land({}, 100)
    land.layout.aquifers = false
    local fill = aquifer.new(land)
    equal({fill(0, 63, 0), fill(0, 62, 0), fill(0, -54, 0), fill(0, -55, 0)},
        {"air", "water", "water", "lava"})
end)

test("a vein's share of filler, ore and raw metal follows its toggle and its height", function()
    local function kind(name, min_y, max_y)
        return {min_y = min_y, max_y = max_y, ore = name, raw = "raw", filler = "filler"}
    end
    local function check(toggle, y, gap, expected)
        local land, counts = new_land({vein_gap = gap}), {}
        land.veins = {height = function(_, height) return height end,
            positive = kind("copper", 0, 50), negative = kind("iron", -60, -8)}
        for n = 1, 40000 do
            local block = veins.block_at(land, n % 200, y, math.floor(n / 200), toggle)
            counts[block] = (counts[block] or 0) + 1
        end
        for _, name in ipairs({"copper", "iron", "raw", "filler"}) do
            local mean = 40000 * (expected[name] or 0)
            assert(math.abs((counts[name] or 0) - mean) <= 4 * math.sqrt(mean), name)
        end
    end
    check(0.4, 25, 0, {filler = 0.63, copper = 0.0686, raw = 0.0014})
    check(-0.9, -30, 0, {filler = 0.49, iron = 0.2058, raw = 0.0042})
    check(0.51, 10, -0.3, {filler = 0.7})
    for _, place in ipairs({{0.39, 25}, {0.49, 10}, {0.59, 50}, {0.9, 51}, {-0.9, 25}}) do
        check(place[1], place[2], 0, {})
    end
end)
