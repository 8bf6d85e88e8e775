-- Writes the land into a mapchunk that singlenode has filled with sunlit air, and lights it.

local import = ...
local builders = import("builder")

local floor, min, max = math.floor, math.min, math.max

local DARK, SUNLIT = {day = 0, night = 0}, {day = 15, night = 0}

local function at(x, y, z)
    return {x = x, y = y, z = z}
end

-- So few nodes have a param2 that copying that array would cost more.
local function set_param2(engine, vm, box, low, high)
    local width, height, position, node = high.x - low.x + 1, high.y - low.y + 1, at(0, 0, 0), {}
    for index, param2 in pairs(box.param2) do
        local row = floor((index - 1) / width)
        position.x, position.y = low.x + (index - 1) % width, low.y + row % height
        position.z = low.z + floor(row / height)
        node.name, node.param2 = engine.get_name_from_content_id(box.data[index]), param2
        vm:set_node_at(position, node)
    end
end

-- Sunlight enters through one layer, in the columns that the plot knows to be open. Left to
-- itself, the engine would guess from the chunk above, which may not exist yet. The air over
-- that layer is lit last, which spares the engine from spreading light through it.
local function light(vm, plot, minp, maxp)
    local entry_y = max(minp.y + 1, min(maxp.y, plot.top_y + 1))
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

---@param engine table `core`
---@param builder table from builder.new
---@return fun(vm: userdata, minp: table, maxp: table): boolean generate true if vm changed
function generator.new(engine, builder)
    local surveyor, buffer = builder.surveyor, {}
    return function(vm, minp, maxp)
        surveyor.refresh()
        -- A chunk that rests on the land must still shine into it.
        local plot = maxp.y >= builder.land.layout.min_y
            and minp.y <= surveyor.ceiling(minp.x, minp.z, maxp.x, maxp.z) + 1
            and surveyor.plot(minp.x, minp.z, maxp.x, maxp.z)
        if not plot or minp.y > plot.top_y + 1 then
            return false
        end
        local low, high = vm:get_emerged_area()
        local box = builders.box(minp, maxp, vm:get_data(buffer), low, high)
        builder.fill(box, plot)
        vm:set_data(buffer)
        set_param2(engine, vm, box, low, high)
        vm:set_lighting(DARK, minp, maxp)
        if not box.is_solid then
            light(vm, plot, minp, maxp)
        end
        return true
    end
end

return generator
