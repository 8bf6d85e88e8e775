-- Times what 1,000 pads cost columns elsewhere:  luajit tools/bench/pads.lua
-- Run it from the repository root. Columns are sampled through the published copy, as in a worker.

local Engine = dofile("tools/test/pads_engine.lua")
local support = dofile("tools/test/tdl_support.lua")

local PADS, REACH, CLEARANCE = 1000, 14000, 400
local ROUNDS = 21

local spec = setmetatable({tile_px = 512, tiles = 2}, {__index = support.HILLS})
local snapshot = support.snapshot(support.make_bake(spec))
local natural = support.column(snapshot)

local script = support.new_folder() .. "/shaper.lua"
support.write(script, "return function(shaper) return shaper end")

local function column_with(server)
    snapshot.shaper = {script = script, data = server:new_remote_shaper()}
    return (support.column(snapshot))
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

-- Traces are flushed between setups, or one would run on those made for another.
local setups = {natural, column_with(Engine.start(relief)), column_with(server)}
for _, pattern in ipairs({
    {"mapchunks elsewhere", 8, 80, 1}, {"step 4 tiles elsewhere", 150, 16, 4},
    {"mapchunks on pads", 8, 80, 1, places},
}) do
    local name, count, side, step, targets = unpack(pattern)
    local corners, best = {}, {math.huge, math.huge, math.huge}
    for i = 1, count do
        corners[i] = targets and targets[i] or clear_corner(side * step)
    end
    for _ = 1, ROUNDS do
        for i, column in ipairs(setups) do
            jit.flush()
            seconds(column, corners, side, step)
            best[i] = math.min(best[i], seconds(column, corners, side, step))
        end
    end
    print(("%-26s %.3f us a column without the mod; %+.1f%% with no pads, %+.1f%% with %d"):format(
        name, best[1] * 1e6 / (count * side * side),
        100 * (best[2] / best[1] - 1), 100 * (best[3] / best[1] - 1), PADS))
end

-- The differences above are near the noise, so the lookup that makes them is timed alone too.
local shape, corners = server:new_remote_shaper().shape, {}
for i = 1, 1000 do
    corners[i] = clear_corner(80)
end
print(("%-26s %.4f us a column"):format("the lookup alone", 1e6 / (#corners * 80 * 80)
    * seconds(function(x, z) assert(not shape(x, z, 0, 1)) end, corners, 80, 1)))
support.remove_folders()
