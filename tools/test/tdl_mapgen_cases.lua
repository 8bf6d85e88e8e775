-- The generator, on a stand-in VoxelManip, and the spawn point.

local support, test, equal = ...
local generator, survey = support.load("generator"), support.load("survey")
local decorations = support.load("decorations")

local function at(x, y, z)
    return {x = x, y = y, z = z}
end

-- Node names serve as content ids.
local ENGINE = {
    get_content_id = function(name) return name end,
    place_schematic_on_vmanip = function(vm) vm.solid_blocks = vm.solid_blocks + 1 end,
}

local function new_vm(minp, edge)
    local maxp = at(minp.x + edge - 1, minp.y + edge - 1, minp.z + edge - 1)
    local vm = {maxp = maxp, solid_blocks = 0, nodes = {}, sunlit = {}, param2 = {}}
    local function index(x, y, z)
        return 1 + x - minp.x + edge * (y - minp.y + edge * (z - minp.z))
    end
    function vm.get(x, y, z) return vm.nodes[index(x, y, z)] or "air" end
    function vm.is_sunlit(x, y, z) return vm.sunlit[index(x, y, z)] end
    function vm.get_emerged_area() return minp, maxp end
    function vm.calc_lighting() end
    function vm.set_node_at(_, _, node) vm.param2[node.param2] = node.name end
    function vm.get_data(_, buffer)
        for n = 1, edge ^ 3 do
            buffer[n] = "air"
        end
        return buffer
    end
    function vm.set_data(_, data)
        for n = 1, edge ^ 3 do
            vm.nodes[n] = data[n]
        end
    end
    function vm.set_lighting(_, light, from, to)
        for z = from.z, to.z do
            for y = from.y, to.y do
                for x = from.x, to.x do
                    vm.sunlit[index(x, y, z)] = light.day == 15
                end
            end
        end
    end
    return vm
end

local function new_world(spec, settings, game)
    local folder, manifest = support.make_bake(spec)
    local snapshot = support.snapshot(folder, manifest, settings)
    local surveyor = survey.new(snapshot, decorations.collect(game or support.horizon(), true))
    local generate = generator.new(ENGINE, surveyor, "horizon:stone", 1)
    return function(x, y, z, edge)
        local vm = new_vm(at(x, y, z), edge)
        vm.changed = generate(vm, at(x, y, z), vm.maxp)
        return vm
    end, support.column(snapshot), surveyor
end

local function census(vm)
    local counts = {}
    for _, name in ipairs(vm.nodes) do
        counts[name] = (counts[name] or 0) + 1
    end
    return counts
end

local FOREST = {elevation = 200, celsius = 14, rain = 1400}

test("the generated ground and water are those of the column function", function()
    local chunk, column = new_world(support.HILLS)
    local vm, nodes, wet = chunk(-32, 1776, -32, 64), support.horizon().registered_nodes, 0
    for z = -32, 31 do
        for x = -32, 31 do
            local ground_y, top, water_y, _, water = column(x, z)
            equal(vm.get(x, ground_y, z), top)
            for y = ground_y + 1, water_y or ground_y do
                equal(vm.get(x, y, z), water)
                wet = wet + 1
            end
            local above = vm.get(x, (water_y or ground_y) + 1, z)
            assert(nodes[above].drawtype and not nodes[above].liquidtype or above:find("trunk"))
            assert(vm.is_sunlit(x, vm.maxp.y, z) and not vm.is_sunlit(x, ground_y, z))
        end
    end
    assert(wet > 1000)
end)

test("trees and caves are the same however the land is cut into chunks", function()
    local chunk = new_world(FOREST, {cave_amount = 0.3})
    local whole = chunk(-32, 156, -32, 64)
    assert(census(whole)["horizon:leaves"] > 500)
    for n = 0, 63 do
        local x0, y0, z0 = n % 4 * 16 - 32, math.floor(n / 16) * 16 + 156,
            math.floor(n / 4) % 4 * 16 - 32
        local part = chunk(x0, y0, z0, 16)
        for m = 0, 4095 do
            local x, y, z = x0 + m % 16, y0 + math.floor(m / 256), z0 + math.floor(m / 16) % 16
            equal(part.get(x, y, z), whole.get(x, y, z))
        end
    end
end)

test("decorations keep to their biomes, heights and param2", function()
    local game = support.horizon()
    local function plant(name, changes)
        changes.decoration, changes.fill_ratio = "horizon:" .. name, 0.05
        changes.place_on = changes.place_on or "group:crumbly"
        return changes
    end
    game.registered_decorations = {
        plant("daisy", {biomes = "forest", param2 = 4}), plant("lupin", {biomes = {"desert"}}),
        plant("fern", {y_max = 5}), plant("tuft", {place_on = {"horizon:sand"}}),
        plant("lamp", {place_offset_y = -1, flags = "force_placement"}),
        plant("glass", {spawn_by = "horizon:water_source", num_spawn_by = 1}),
    }
    local vm = new_world(FOREST, nil, game)(0, 176, 0, 48)
    local counts = census(vm)
    assert(counts["horizon:daisy"] > 70 and counts["horizon:daisy"] < 160)
    equal(vm.param2[4], "horizon:daisy")
    for _, name in ipairs({"lupin", "fern", "tuft", "lamp", "glass"}) do
        equal(counts["horizon:" .. name], nil)
    end
end)

test("sky and deep chunks are made without a plot", function()
    local chunk, _, surveyor = new_world(support.HILLS)
    surveyor.plot = error
    equal({chunk(0, 2400, 0, 32).changed, chunk(0, 1200, 0, 32).solid_blocks}, {false, 8})
end)

test("the quick bounds hold every column", function()
    math.randomseed(3)
    local _, column, surveyor = new_world({
        elevation = function() return math.random(0, 1) * 900 end,
        level = function() return math.random(0, 1000) end,
        distance = function() return math.random(0, 2) * 30 end, catchment = 5000,
    }, {detail_metres = 120})
    for _ = 1, 5000 do
        local x, z = math.random(-1100, 1100), math.random(-1100, 1100)
        local low, high = surveyor.bounds(x, z, x, z)
        local ground_y, _, water_y = column(x, z)
        assert(low <= ground_y and (water_y or ground_y) <= high)
    end
end)

test("caves follow tdl_cave_amount, and no sunlight enters them from the chunk above", function()
    local function hollowness(amount)
        local vm = new_world(FOREST, {cave_amount = amount})(0, 96, 0, 80)
        assert(not vm.is_sunlit(40, vm.maxp.y, 40))
        return (census(vm).air or 0) / 80 ^ 3
    end
    local usual = hollowness(0.075)
    assert(hollowness(0) == 0 and usual > 0.003 and usual < 0.06 and hollowness(0.2) > 2 * usual)
end)

test("no cave opens under water, and few on land", function()
    local sea = {elevation = -8, distance = 0}
    local vm = new_world(sea, {cave_amount = 0.4})(0, -48, 0, 48)
    assert(census(vm).air > 1000)
    for n = 0, 48 * 48 * 13 - 1 do
        assert(vm.get(n % 48, -1 - math.floor(n / 48 ^ 2), math.floor(n / 48) % 48) ~= "air")
    end
    local _, _, surveyor = new_world(FOREST)
    local plot, mouths = surveyor.plot(-400, -400, 399, 399), 0
    surveyor.carve_caves(plot, at(-400, 200, -400), at(399, 203, 399), function(x, y, z)
        mouths = mouths + (y == plot.ground_y[plot.index(x, z)] and 1 or 0)
    end)
    assert(mouths > 0 and mouths < 800 ^ 2 / 500, mouths .. " mouths")
end)

test("players spawn on the nearest open land, or afloat if there is none", function()
    local spawn = support.load("spawn")
    local function coast(_, j) return j > 10 and 20 or -20 end
    local _, column, surveyor = new_world({elevation = coast, celsius = 14, rain = 1400})
    local position = spawn.find(column, surveyor)
    local ground_y, _, water_y = column(position.x, position.z)
    assert(not water_y and position.y == ground_y + 0.5 and position.x < 450)
    position = spawn.find(select(2, new_world({elevation = -50})))
    equal({position.x, position.y, position.z}, {0, 0.5, 0})
end)

test("every texture and node that the game names exists", function()
    local game = support.horizon()
    for _, node in pairs(game.registered_nodes) do
        for _, tile in ipairs(node.tiles or {}) do
            assert(io.open("games/horizon/mods/horizon/textures/" .. (tile.name or tile))):close()
        end
    end
    for _, biome in pairs(game.registered_biomes) do
        assert(game.registered_nodes[biome.node_top] and game.registered_nodes[biome.node_filler])
    end
    local count = 0
    for _ in pairs(game.registered_decorations) do
        count = count + 1
    end
    equal(#decorations.collect(game, true), count)
end)
