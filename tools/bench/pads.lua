-- Times what 1,000 pads cost columns elsewhere:  luajit tools/bench/pads.lua
-- Run it from the repository root. Columns are sampled through the published copy, as in a worker.

local Engine = dofile("tools/test/pads_engine.lua")
local support = dofile("tools/test/tdl_support.lua")

local PADS, REACH, CLEARANCE = 1000, 14000, 400
local ROUNDS = 31

local spec = setmetatable({tile_px = 512, tiles = 2}, {__index = support.HILLS})
local snapshot = support.snapshot(support.make_bake(spec))
local natural = support.column(snapshot)

local script = support.new_folder() .. "/shaper.lua"
support.write(script, "return function(shaper) return shaper end")

local function builder_with(server)
    return function()
        snapshot.shaper = server and {script = script, data = server:new_remote_shaper()}
        return (support.column(snapshot))
    end
end

local function relief(x, z)
    return (natural(x, z))
end

math.randomseed(1)
local server, places, began = Engine.start(relief), {}, os.clock()
while #places < PADS do
    local x, z = math.random(-REACH, REACH), math.random(-REACH, REACH)
    places[#places + 1] = server.pads.register({id = "p" .. #places, x = x, z = z,
        half_x = math.random(4, 16), half_z = math.random(4, 16), yaw = 7 * math.random()})
end
print(("%-26s %.2f ms a pad"):format("registering", (os.clock() - began) * 1e3 / PADS))

local function clear_corner(width)
    while true do
        local x, z = math.random(-REACH, REACH), math.random(-REACH, REACH)
        local is_clear = true
        for _, pad in ipairs(places) do
            is_clear = is_clear
                and math.max(math.abs(pad.x - x), math.abs(pad.z - z)) > CLEARANCE + width
        end
        if is_clear then
            return {x = x, z = z}
        end
    end
end

local function seconds(column, corners, side, step)
    local start = os.clock()
    for _, corner in ipairs(corners) do
        for i = 0, side * side - 1 do
            column(corner.x + i % side * step, corner.z + math.floor(i / side) * step, step)
        end
    end
    return os.clock() - start
end

-- The median time of what each function builds, in microseconds a column. They take turns, and
-- build anew each time, since what the JIT makes of one copy of the code is partly luck.
local function compare(builders, corners, side, step)
    local times, medians = {}, {}
    for turn = 0, ROUNDS * #builders - 1 do
        local i = (turn + math.floor(turn / #builders)) % #builders + 1
        local column = builders[i]()
        jit.flush()
        collectgarbage()
        seconds(column, corners, side, step)
        times[i] = times[i] or {}
        table.insert(times[i], seconds(column, corners, side, step))
    end
    for i, list in ipairs(times) do
        table.sort(list)
        medians[i] = list[math.ceil(ROUNDS / 2)] * 1e6 / (#corners * side * side)
    end
    return unpack(medians)
end

local function clear_corners(count, width)
    local corners = {}
    for i = 1, count do
        corners[i] = clear_corner(width)
    end
    return corners
end

local setups = {builder_with(nil), builder_with(Engine.start(relief)), builder_with(server)}
for _, pattern in ipairs({
    {"mapchunks elsewhere", clear_corners(6, 80), 80, 1},
    {"step 4 tiles elsewhere", clear_corners(150, 64), 16, 4},
    {"mapchunks on pads", {unpack(places, 1, 6)}, 80, 1},
}) do
    local without, empty, full = compare(setups, unpack(pattern, 2))
    print(("%-26s %.3f us a column without the mod; %+.1f%% with no pads, %+.1f%% with %d"):format(
        pattern[1], without, 100 * (empty / without - 1), 100 * (full / without - 1), PADS))
end

-- The differences above are near the noise, so the lookup that makes them is timed alone too.
local shape, found = server:new_remote_shaper().shape, 0
local idle, busy = compare({
    function() return function(x, z) found = found + (x == z and 1 or 0) end end,
    function() return function(x, z) found = found + (shape(x, z, 0, 1) or 0) end end,
}, clear_corners(100, 80), 80, 1)
print(("%-26s %.4f us a column"):format("the lookup alone", busy - idle))
support.remove_folders()
