-- Writes the land into a mapchunk that singlenode has filled with sunlit air, and lights it.

local min, max = math.min, math.max

local BLOCK = 16
local DARK, SUNLIT = {day = 0, night = 0}, {day = 15, night = 0}
-- A biome's top and filler reach no deeper than this.
local MAX_SOIL_DEPTH = 32

local function at(x, y, z)
    return {x = x, y = y, z = z}
end

-- A chunk's nodes in a VoxelManip's array.
local function new_chunk(vm, minp, maxp, data)
    local low, high = vm:get_emerged_area()
    local y_stride = high.x - low.x + 1
    local z_stride = y_stride * (high.y - low.y + 1)
    local origin = 1 - low.x - low.y * y_stride - low.z * z_stride
    return {
        minp = minp, maxp = maxp, data = vm:get_data(data), y_stride = y_stride,
        index = function(x, y, z) return origin + x + y * y_stride + z * z_stride end,
    }
end

local function fill_run(chunk, x, z, from, to, id)
    local data, base, stride = chunk.data, chunk.index(x, 0, z), chunk.y_stride
    for y = max(from, chunk.minp.y), min(to, chunk.maxp.y) do
        data[base + y * stride] = id
    end
end

local function fill_columns(chunk, plot, ids)
    for z = plot.z0, plot.z1 do
        for x = plot.x0, plot.x1 do
            local index = plot.index(x, z)
            local ground_y, surface = plot.ground_y[index], plot.surface[index]
            local deepest = ground_y - MAX_SOIL_DEPTH
            local filler_y = max(deepest, ground_y - surface.top_depth)
            local stone_y = max(deepest, filler_y - surface.filler_depth)
            fill_run(chunk, x, z, chunk.minp.y, deepest, ids.bedrock)
            fill_run(chunk, x, z, deepest + 1, stone_y, ids[surface.stone])
            fill_run(chunk, x, z, stone_y + 1, filler_y, ids[surface.filler])
            fill_run(chunk, x, z, filler_y + 1, ground_y, ids[surface.top])
            fill_run(chunk, x, z, ground_y + 1, plot.water_y[index], ids[plot.water[index]])
        end
    end
end

-- Returns the nodes that have a param2, by index: they are too few to copy that array for.
local function place_plants(chunk, plot, ids)
    local data, plants, turned, soft = chunk.data, plot.plants, {}, {}
    for n = 1, #plants, 5 do
        local part, x, y, z = plants[n], plants[n + 1], plants[n + 2], plants[n + 3]
        local index = chunk.index(x, y, z)
        if y >= chunk.minp.y and y <= chunk.maxp.y
            and (data[index] == ids.air or part.forced or part.shades and soft[index]) then
            data[index], soft[index] = ids[part.name], not part.shades or nil
            turned[index] = plants[n + 4] ~= 0 and n or nil
        end
    end
    return turned
end

-- Sunlight enters through one layer, in the columns that the plot knows to be open. Left to
-- itself, the engine would guess from the chunk above, which may not exist yet. The air over
-- that layer is lit last, which spares the engine from spreading light through it.
local function light(vm, plot, minp, maxp)
    local entry_y = max(minp.y + 1, min(maxp.y, plot.top_y + 1))
    vm:set_lighting(DARK, minp, maxp)
    for z = minp.z, maxp.z do
        local start
        for x = minp.x, maxp.x + 1 do
            local open = x <= maxp.x and plot.shade_y[plot.index(x, z)] < entry_y
            if start and not open then
                vm:set_lighting(SUNLIT, at(start, entry_y, z), at(x - 1, entry_y, z))
            end
            start = open and (start or x)
        end
    end
    vm:calc_lighting(minp, at(maxp.x, entry_y - 1, maxp.z), true)
    if entry_y < maxp.y then
        vm:set_lighting(SUNLIT, at(minp.x, entry_y + 1, minp.z), maxp)
    end
end

local generator = {}

---The schematic that fills deep chunks, a block at a time: far cheaper than set_data.
---@param stone string
function generator.solid_block(stone)
    local node, data = {name = stone}, {}
    for index = 1, BLOCK ^ 3 do
        data[index] = node
    end
    return {size = at(BLOCK, BLOCK, BLOCK), data = data}
end

---@param engine table `core`
---@param surveyor table from survey.new
---@param stone string the node of the deep ground
---@param solid_block integer generator.solid_block, registered
---@return fun(vm: userdata, minp: table, maxp: table): boolean generate true if vm changed
function generator.new(engine, surveyor, stone, solid_block)
    local buffer = {}
    local ids = setmetatable({bedrock = engine.get_content_id(stone)}, {
        __index = function(known, name)
            known[name] = engine.get_content_id(name)
            return known[name]
        end,
    })
    local solid_depth = max(surveyor.cave_depth, MAX_SOIL_DEPTH)

    local function fill_solid(vm, minp, maxp)
        for z = minp.z, maxp.z, BLOCK do
            for y = minp.y, maxp.y, BLOCK do
                for x = minp.x, maxp.x, BLOCK do
                    engine.place_schematic_on_vmanip(vm, at(x, y, z), solid_block, "0", nil, true)
                end
            end
        end
        vm:set_lighting(DARK, minp, maxp)
    end

    local function fill_land(vm, plot, minp, maxp)
        local chunk, air = new_chunk(vm, minp, maxp, buffer), ids.air
        fill_columns(chunk, plot, ids)
        surveyor.carve_caves(plot, minp, maxp, function(x, y, z)
            buffer[chunk.index(x, y, z)] = air
        end)
        local turned, plants = place_plants(chunk, plot, ids), plot.plants
        vm:set_data(buffer)
        for _, n in pairs(turned) do
            vm:set_node_at(at(plants[n + 1], plants[n + 2], plants[n + 3]),
                {name = plants[n].name, param2 = plants[n + 4]})
        end
        light(vm, plot, minp, maxp)
    end

    return function(vm, minp, maxp)
        surveyor.refresh()
        local low, high = surveyor.bounds(minp.x, minp.z, maxp.x, maxp.z)
        local plot
        -- A chunk that rests on the land must still shine into it.
        if minp.y <= high + 1 and maxp.y >= low - solid_depth then
            plot = surveyor.plot(minp.x, minp.z, maxp.x, maxp.z)
            low, high = plot.lowest_ground_y, plot.top_y
        end
        if minp.y > high + 1 then
            return false
        elseif maxp.y < low - solid_depth then
            fill_solid(vm, minp, maxp)
        else
            fill_land(vm, plot, minp, maxp)
        end
        return true
    end
end

return generator
