-- Counts what a builder puts in shafts of land, for tools/gendump.lua and the tests.

local support = ...

local EDGE, DEPTH, SKY = 32, 256, 64
local LEAST_DIRT, MOST_DIRT = 2, 4
local MAX_FLOODED = 0.05
-- Caves under ground lower than this over the sea may be the sea's.
local INLAND_HEIGHT = 16
local OUTFLOWS = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}}

local census = {DEPTH = DEPTH}

local function add(counts, key)
    counts[key] = (counts[key] or 0) + 1
end

local function count_dirt(counts, node_at, x, y, z, dirt)
    local depth = 0
    while node_at(x, y - depth - 1, z) == dirt do
        depth = depth + 1
    end
    add(counts.dirt, depth)
end

local function count_leaks(counts, node_at, x, y, z)
    for _, step in ipairs(OUTFLOWS) do
        if node_at(x + step[1], y + step[2], z + step[3]) == "air" then
            counts.leaks = counts.leaks + 1
        end
    end
end

local function count_column(counts, builder, node_at, plot, x, z, bottom)
    local land, index = builder.land, plot.index(x, z)
    local ground_y, biome, dirt = plot.ground_y[index], plot.biome[index], land.blocks.role("dirt")
    local is_dry = plot.water_y[index] <= ground_y
    local space = is_dry and ground_y > land.layout.sea_level + INLAND_HEIGHT and counts.inland
        or counts.coastal
    add(counts.surface, biome.name)
    if plot.top[index] == biome.top and biome.filler == dirt
        and builder.surveyor.hollows_in(plot, x, z, ground_y, ground_y - MOST_DIRT).count == 0 then
        count_dirt(counts, node_at, x, ground_y, z, dirt.name)
    end
    land.surface.column.enter(x, z, ground_y, {name = "plain"})
    for y = ground_y, math.max(bottom + 1, ground_y - DEPTH), -1 do
        local name = node_at(x, y, z)
        local fluid = name == land.water.name and "water" or name == land.lava.name and "lava"
        counts.total = counts.total + 1
        add(counts.nodes, name)
        if fluid or name == "air" then
            add(space, fluid or "air")
            add(counts.caves, land.surface.column.biome_at(y))
        end
        if fluid then
            count_leaks(counts, node_at, x, y, z)
        end
    end
end

---Takes `side` by `side` shafts, spread evenly to `reach` nodes from x and z.
function census.take(builder, x, z, reach, side)
    local counts, data = {
        total = 0, leaks = 0, nodes = {}, dirt = {}, surface = {}, caves = {},
        inland = {air = 0, water = 0, lava = 0}, coastal = {air = 0, water = 0, lava = 0},
    }, {}
    local function spread(middle, n)
        return 16 * math.floor((middle + reach * ((2 * n + 1) / side - 1)) / 16)
    end
    for n = 0, side * side - 1 do
        local x0, z0 = spread(x, n % side), spread(z, math.floor(n / side))
        local top_y = builder.surveyor.plot(x0, z0, x0 + EDGE - 1, z0 + EDGE - 1).top_y
        local y0 = math.min(top_y, builder.land.ground(x0, z0) + SKY / 2) - DEPTH - SKY / 2
        y0 = y0 - y0 % 16
        local height = top_y - top_y % 16 + 16 - y0
        local node_at, plot = support.generate(builder, x0, y0, z0, EDGE, height, data)
        for column = 0, (EDGE - 2) ^ 2 - 1 do
            count_column(counts, builder, node_at, plot, x0 + 1 + column % (EDGE - 2),
                z0 + 1 + math.floor(column / (EDGE - 2)), y0)
        end
    end
    return counts
end

---The share of some cave space that holds water.
function census.flooded(space)
    return space.water / math.max(1, space.air + space.water + space.lava)
end

---@return string[] faults
function census.faults(counts)
    local faults = {}
    for depth, columns in pairs(counts.dirt) do
        if depth < LEAST_DIRT or depth > MOST_DIRT then
            table.insert(faults, ("%d grass columns lie on %d dirt, not %d to %d"):format(
                columns, depth, LEAST_DIRT, MOST_DIRT))
        end
    end
    if census.flooded(counts.inland) >= MAX_FLOODED then
        table.insert(faults, ("%.1f%% of inland cave space is flooded; the limit is %d%%"):format(
            100 * census.flooded(counts.inland), 100 * MAX_FLOODED))
    end
    if counts.leaks > 0 then
        table.insert(faults, ("fluid would run into air at %d places"):format(counts.leaks))
    end
    return faults
end

return census
