-- Times the column function:  luajit tools/bench/column.lua [WORLD]
-- Run it from the repository root. With no world, it makes a synthetic bake 77 km across.

local support = dofile("tools/test/tdl_support.lua")

local HALF_WORLD = 30000
local ROUNDS = 5

-- Enough JSON for a manifest: numbers and lists of them.
local function parse_manifest(text)
    local values = {}
    for key, number in text:gmatch('"([%w_]+)"%s*:%s*([-+%d.eE]+)') do
        values[key] = tonumber(number)
    end
    for key, list in text:gmatch('"([%w_]+)"%s*:%s*(%b[])') do
        values[key] = {}
        for number in list:gmatch("[-+%d.eE]+") do
            table.insert(values[key], tonumber(number))
        end
    end
    return values
end

local function open_bake(world)
    if not world then
        local spec = setmetatable({tile_px = 512, tiles = 5}, {__index = support.HILLS})
        return support.make_bake(spec)
    end
    local folder = world .. "/terrain_diffusion"
    local manifest, problem = support.load("manifest").load(folder, parse_manifest)
    if not manifest then
        io.stderr:write(problem, "\n")
        os.exit(1)
    end
    return folder, manifest
end

local folder, manifest = open_bake(arg[1])
local column = support.column(support.snapshot(folder, manifest))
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
support.remove_folders()
