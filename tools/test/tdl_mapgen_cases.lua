-- The generator, on a stand-in VoxelManip, and the spawn point.

local support, test, equal = ...
local generator = support.load("generator")

local function at(x, y, z)
    return {x = x, y = y, z = z}
end

local function new_vm(minp, edge)
    local maxp = at(minp.x + edge - 1, minp.y + edge - 1, minp.z + edge - 1)
    local vm = {maxp = maxp, nodes = {}, sunlit = {}, param2 = {}}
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
    game = game or support.horizon()
    local snapshot = support.snapshot(folder, manifest, settings, {game = game})
    local builder = support.builder(snapshot, game)
    local generate, surveyor = generator.new(game, builder), builder.surveyor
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
    local chunk, column = new_world(support.HILLS, {cave_amount = 0})
    local vm, nodes, wet = chunk(-32, 1776, -32, 64), support.horizon().registered_nodes, 0
    for z = -32, 31 do
        for x = -32, 31 do
            local ground_y, top, water_y, side, water = column(x, z)
            equal(vm.get(x, ground_y, z), top)
            assert(side == top or side == vm.get(x, ground_y - 1, z))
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

test("the land is the same however it is cut into chunks, and in whatever order", function()
    local spec = {elevation = function(_, j) return 200 + 8 * j end, celsius = 14, rain = 1400}
    local whole = new_world(spec, {cave_amount = 0.3})(-32, 112, -32, 112)
    local chunk, counts = new_world(spec, {cave_amount = 0.3}), census(whole)
    assert(counts["horizon:leaves"] > 500 and counts["horizon:coal_ore"] > 500)
    for order = 0, 111 do
        local n = order * 37 % 112
        local x0, y0, z0 = n % 4 * 16 - 32, math.floor(n / 16) * 16 + 112,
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
    local vm = new_world(FOREST, {cave_amount = 0}, game)(0, 176, 0, 48)
    local counts = census(vm)
    assert(counts["horizon:daisy"] > 70 and counts["horizon:daisy"] < 160)
    equal(vm.param2[4], "horizon:daisy")
    for _, name in ipairs({"lupin", "fern", "tuft", "lamp", "glass"}) do
        equal(counts["horizon:" .. name], nil)
    end
end)

test("a decoration takes replacements in pairs too, and its containers are not natural", function()
    local game = support.horizon()
    game.registered_nodes["horizon:glass"].on_metadata_inventory_put = error
    game.registered_decorations = {{
        deco_type = "schematic", place_on = "group:crumbly", fill_ratio = 0.05,
        schematic = {size = {x = 1, y = 2, z = 1},
            data = {{name = "horizon:lamp"}, {name = "horizon:glass"}}},
        replacements = {{"horizon:lamp", "horizon:daisy"}},
    }}
    local snapshot = support.snapshot(support.make_bake(FOREST))
    local kinds = support.load("natural")(game, support.builder(snapshot, game))
    equal(kinds[game.get_content_id("horizon:daisy")], "plant")
    equal(kinds[game.get_content_id("horizon:lamp")], nil)
    equal(kinds[game.get_content_id("horizon:glass")], nil)
end)

test("a chunk in the sky is made without a plot", function()
    local chunk, _, surveyor = new_world(support.HILLS)
    surveyor.plot = error
    equal(chunk(0, 2400, 0, 32).changed, false)
end)

test("the quick ceiling is over every column", function()
    math.randomseed(3)
    local _, column, surveyor = new_world({
        elevation = function() return math.random(0, 1) * 900 end,
        level = function() return math.random(0, 1000) end,
        distance = function() return math.random(0, 2) * 30 end, catchment = 5000,
    }, {detail_metres = 120})
    for _ = 1, 5000 do
        local x, z = math.random(-1100, 1100), math.random(-1100, 1100)
        local ground_y, _, water_y = column(x, z)
        assert((water_y or ground_y) <= surveyor.ceiling(x, z, x, z))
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

test("caves open in few places, and the sun shines to the bottom of each", function()
    local chunk, _, surveyor = new_world(FOREST, {place_decorations = false})
    local plot, mouths, deepest = surveyor.plot(-240, -240, 239, 239), 0, {depth = 0}
    for n = 0, 480 ^ 2 - 1 do
        local x, z = n % 480 - 240, math.floor(n / 480) - 240
        local depth = plot.ground_y[plot.index(x, z)] - plot.shade_y[plot.index(x, z)]
        mouths = mouths + (depth > 0 and 1 or 0)
        deepest = depth > deepest.depth and {x = x, z = z, depth = depth} or deepest
    end
    assert(mouths > 0 and mouths < 480 ^ 2 / 200, mouths .. " mouths")
    local x, z = deepest.x, deepest.z
    local y = plot.shade_y[plot.index(x, z)] + 1
    local vm = chunk(x - x % 16, y - 15, z - z % 16, 16)
    assert(deepest.depth > 4 and vm.is_sunlit(x, y, z) and vm.get(x, y - 1, z) ~= "air")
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

test("the spawn point follows ground that a shaper moves", function()
    local folder, manifest = support.make_bake(FOREST)
    support.write(folder .. "/shaper.lua", [[return function(pad) return {
        shape = function() return pad.y, "platform" end,
        refresh = function() return pad.y end,
    } end]])
    local snapshot, pad = support.snapshot(folder, manifest), {y = 190}
    snapshot.shaper = {script = folder .. "/shaper.lua", data = pad}
    local position = support.load("spawn").finder(
        support.column(snapshot), support.builder(snapshot).surveyor)
    equal(position().y, 190.5)
    assert(position() == position())
    pad.y = 210
    equal(position().y, 210.5)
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
    equal(#support.builder(support.snapshot(support.make_bake(FOREST))).decorations, count)
end)
