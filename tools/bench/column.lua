-- Times columns and mapchunks:  luajit tools/bench/column.lua [WORLD]
-- Run it from the repository root. With no world, it makes a synthetic bake 77 km across.

local support = dofile("tools/test/tdl_support.lua")

local HALF_WORLD = 30000
local ROUNDS = 5
local CHUNKS = 40

local function open_land(world)
    if world then
        return support.world_snapshot(world)
    end
    local spec = setmetatable({tile_px = 512, tiles = 5}, {__index = support.HILLS})
    return support.snapshot(support.make_bake(spec))
end

local snapshot = open_land(arg[1])
local column, manifest = support.column(snapshot), snapshot.manifest
local reach = math.min(HALF_WORLD, 15 * manifest.tiles * manifest.tile_px)

-- Samples square grids at random places. Returns microseconds a column.
local function time_grids(count, side, step)
    local start, room = os.clock(), math.max(1, reach - side * step / 2)
    for _ = 1, count do
        local x0 = math.floor(math.random(-room, room) - side * step / 2)
        local z0 = math.floor(math.random(-room, room) - side * step / 2)
        for index = 0, side * side - 1 do
            column(x0 + index % side * step, z0 + math.floor(index / side) * step)
        end
    end
    return (os.clock() - start) * 1e6 / (count * side * side)
end

for _, pattern in ipairs({
    {"mapchunks, step 1", 30, 80, 1},
    {"far tiles, step 4", 800, 16, 4},
    {"far tiles, step 128", 800, 16, 128},
    {"scattered", 200000, 1, 1},
}) do
    local times = {}
    math.randomseed(1)
    for round = 1, ROUNDS do
        times[round] = time_grids(unpack(pattern, 2))
    end
    table.sort(times)
    print(("%-22s %.2f us a column (median of %d)"):format(
        pattern[1], times[math.ceil(ROUNDS / 2)], ROUNDS))
end

-- The Lua side of mapchunks: those that hold the ground, then those this far under it.
local builder, data = support.builder(snapshot), {}
for _, depth in ipairs({0, 160}) do
    local start = os.clock()
    for _ = 1, CHUNKS do
        local x, z = 80 * math.random(-40, 40) - 32, 80 * math.random(-40, 40) - 32
        local y = column(x + 40, z + 40) - depth
        support.generate(builder, x, y - (y + 32) % 80, z, 80, 80, data)
    end
    print(("%-22s %.1f ms each, without the engine (mean of %d)"):format(
        ("mapchunks %d down"):format(depth), (os.clock() - start) * 1e3 / CHUNKS, CHUNKS))
end
support.remove_folders()
