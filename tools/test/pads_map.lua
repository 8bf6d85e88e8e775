-- The map and the tdl of the fake engine in pads_engine.lua. Land is generated where a test says,
-- from the mod's own shaper: grass on three nodes of dirt on stone, and water up to y = 0.

local NODES = {
    {name = "ignore"}, {name = "air", walkable = false},
    {name = "stone", natural = "ground"}, {name = "dirt", natural = "ground"},
    {name = "grass", natural = "ground"}, {name = "gravel", natural = "ground"},
    {name = "water", natural = "liquid", walkable = false}, {name = "trunk", natural = "plant"},
    {name = "leaves", natural = "plant", drawtype = "allfaces_optional"},
    {name = "tuft", natural = "plant", walkable = false}, {name = "brick"},
}
local IDS, DEFINITIONS = {}, {}
for id, node in ipairs(NODES) do
    IDS[node.name], DEFINITIONS[node.name] = id, node
end

local floor = math.floor
local Engine = {}

local function key_of(x, y, z)
    return (z + 32768) * 2 ^ 32 + (y + 32768) * 2 ^ 16 + x + 32768
end

local vector = {new = function(x, y, z) return {x = x, y = y, z = z} end}
local function mapped(pos, fn)
    return vector.new(fn(pos.x, "x"), fn(pos.y, "y"), fn(pos.z, "z"))
end
function vector.copy(pos) return vector.new(pos.x, pos.y, pos.z) end
function vector.round(pos) return mapped(pos, function(v) return floor(v + 0.5) end) end
function vector.offset(pos, x, y, z) return vector.new(pos.x + x, pos.y + y, pos.z + z) end
function vector.add(pos, by)
    return mapped(pos, function(v, axis) return v + (tonumber(by) or by[axis]) end)
end
function vector.subtract(pos, by) return vector.add(pos, -by) end

local VoxelArea = {}
function VoxelArea.new(_, area)
    local low, high = area.MinEdge, area.MaxEdge
    area.ystride = high.x - low.x + 1
    area.zstride = area.ystride * (high.y - low.y + 1)
    function area.index(_, x, y, z)
        return 1 + x - low.x + (y - low.y) * area.ystride + (z - low.z) * area.zstride
    end
    function area.indexp(_, pos) return area:index(pos.x, pos.y, pos.z) end
    function area.position(_, index)
        return vector.offset(low, (index - 1) % area.ystride,
            floor((index - 1) % area.zstride / area.ystride), floor((index - 1) / area.zstride))
    end
    function area.iterp(_, minp, maxp)
        return coroutine.wrap(function()
            Engine.each(minp, maxp, function(...) coroutine.yield(area:index(...)) end)
        end)
    end
    return area
end

function Engine.each(minp, maxp, visit)
    for z = minp.z, maxp.z do
        for y = minp.y, maxp.y do
            for x = minp.x, maxp.x do
                visit(x, y, z)
            end
        end
    end
end

local function chunk_of(node)
    return floor((node + 32) / 80)
end

local function layer_at(y, top, kind)
    return y > top and (y <= 0 and (kind or "talus") == "talus" and "water" or "air")
        or y == top and (kind == "road" and "gravel" or "grass")
        or y > top - 4 and "dirt" or "stone"
end

local ABSENT_BLOCK = setmetatable({}, {__index = function() return IDS.ignore end})

-- The content ids of the mapblock that holds a node, filled in when first needed.
function Engine:block(x, y, z)
    local key = key_of(floor(x / 16), floor(y / 16), floor(z / 16))
    local chunk = self.world.chunks[key_of(chunk_of(x), chunk_of(y), chunk_of(z))]
    if chunk and not chunk[key] then
        chunk[key] = {}
        for i = 0, 4095 do
            local column = chunk[x - x % 16 + i % 16 + (z - z % 16 + floor(i / 256)) * 65536]
            chunk[key][i] = IDS[layer_at(y - y % 16 + floor(i / 16) % 16, column[1], column[2])]
        end
    end
    return chunk and chunk[key] or ABSENT_BLOCK
end

function Engine:node(x, y, z)
    return NODES[self:block(x, y, z)[x % 16 + y % 16 * 16 + z % 16 * 256]].name
end

function Engine:set(x, y, z, name)
    self:block(x, y, z)[x % 16 + y % 16 * 16 + z % 16 * 256] = IDS[name]
end

-- The top ground node that the map has.
function Engine:ground(x, z)
    for y = 127, -32, -1 do
        if DEFINITIONS[self:node(x, y, z)].natural == "ground" then
            return y
        end
    end
end

function Engine:column(x, z, step, shaper)
    local natural = self.relief(x, z) or -1200
    local y, kind = (shaper or self.shaper).shape(x, z, natural, step or 1)
    return y or natural, kind
end

-- Works out the chunk that holds a node. The function that it returns puts that in the map.
function Engine:begin_chunk(x, y, z)
    local place, columns = mapped(vector.new(x, y, z), chunk_of), {}
    local minp = mapped(place, function(index) return index * 80 - 32 end)
    local key = key_of(place.x, place.y, place.z)
    self.mapgen_shaper.refresh()
    Engine.each(minp, vector.offset(minp, 79, 0, 79), function(column_x, _, column_z)
        columns[column_x + column_z * 65536] =
            {self:column(column_x, column_z, 1, self.mapgen_shaper)}
    end)
    return function()
        if not self.world.chunks[key] then
            self.world.chunks[key] = columns
            self:fire("on_generated", minp, vector.add(minp, 79))
        end
    end
end

function Engine:generate(x, y, z)
    self:begin_chunk(x, y, z)()
end

function Engine:new_manip(minp, maxp)
    local low = mapped(minp, function(node) return node - node % 16 end)
    local high = mapped(maxp, function(node) return node - node % 16 + 15 end)
    local area, manip, written = VoxelArea:new({MinEdge = low, MaxEdge = high}), {}, nil
    self.manips, self.now = self.manips + 1, self.now + 1000
    function manip.get_emerged_area() return low, high end
    local function each_row(visit)
        for z = low.z, high.z do
            for y = low.y, high.y do
                for x = low.x, high.x, 16 do
                    visit(self:block(x, y, z), y % 16 * 16 + z % 16 * 256, area:index(x, y, z))
                end
            end
        end
    end
    function manip.get_data(_, ids)
        each_row(function(block, place, index)
            for i = 0, 15 do
                ids[index + i] = block[place + i]
            end
        end)
    end
    function manip.set_data(_, ids) written = ids end
    function manip.write_to_map()
        each_row(function(block, place, index)
            for i = 0, 15 do
                if block[place + i] ~= written[index + i] then
                    assert(block ~= ABSENT_BLOCK, "land that does not exist was written")
                    block[place + i], self.edits = written[index + i], self.edits + 1
                end
            end
        end)
    end
    return setmetatable(manip, {__index = function() return function() end end})
end

function Engine:add_map(core)
    core.CONTENT_IGNORE, core.CONTENT_AIR, core.registered_nodes = IDS.ignore, IDS.air, DEFINITIONS
    function core.get_content_id(name) return IDS[name] end
    function core.get_name_from_content_id(id) return NODES[id].name end
    function core.get_node(pos) return {name = self:node(pos.x, pos.y, pos.z)} end
    core.get_node_or_nil = core.get_node
    function core.load_area() end
    function core.swap_node() end
    function core.get_mapgen_setting() return "5" end
    function core.hash_node_position(pos) return key_of(pos.x, pos.y, pos.z) end
    function core.get_voxel_manip(minp, maxp) return self:new_manip(minp, maxp) end
    function core.is_protected(pos, name) return self.protects and self.protects(pos, name) end
    function core.emerge_area(minp, _, callback)
        self:generate(minp.x + 16, minp.y + 16, minp.z + 16)
        callback(nil, nil, 0)
    end
    -- A schematic is a solid box of logs.
    function core.serialize_schematic(schematic)
        local size = schematic.size
        return "MTSM" .. string.char(0, 4, 0, size.x, 0, size.y, 0, size.z)
    end
    function core.place_schematic(minp, path)
        local x, _, y, _, z = self.world.files[path]:byte(8, 12)
        Engine.each(minp, vector.offset(minp, x - 1, y - 1, z - 1), function(at_x, at_y, at_z)
            self:set(at_x, at_y, at_z, "trunk")
        end)
        return true
    end
end

function Engine:fake_tdl(available)
    local tdl = {available = available}
    function tdl.set_shaper(source) self.shaper_source = source end
    function tdl.is_natural(id) return NODES[id].natural or false end
    function tdl.natural_ground(x, z)
        self.samples = self.samples + 1
        return self.relief(x, z)
    end
    function tdl.column(x, z, step)
        local y, kind = self:column(x, z, step)
        return y, "grass", layer_at(y + 1, y, kind) == "water" and 0 or nil, "dirt", nil, 0
    end
    function tdl.column_nodes(x, z, low, high)
        local ids, top, kind = {}, self:column(x, z)
        for y = low, high do
            ids[#ids + 1] = IDS[layer_at(y, top, kind)]
        end
        return ids
    end
    return tdl
end

return Engine, vector, VoxelArea
