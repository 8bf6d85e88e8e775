-- The fake engine's map: flat land whose top node is at y = 5, and a count of what is read.

local NODES = {
    {name = "ignore", drawtype = "airlike"},
    {name = "air", drawtype = "airlike", paramtype = "light"},
    {name = "t:stone"},
    {name = "t:grass", drawtype = "normal"},
    {name = "t:leaves", drawtype = "allfaces_optional", paramtype = "light"},
    {name = "t:glass", drawtype = "glasslike_framed", paramtype = "light"},
    {name = "t:flower", drawtype = "plantlike", paramtype = "light"},
    {name = "t:lamp", light_source = 11},
    {name = "t:trunk", groups = {tree = 1}},
    {name = "t:snow", drawtype = "nodebox",
        node_box = {fixed = {-0.5, -0.5, -0.5, 0.5, -0.25, 0.5}}},
    {name = "t:gloom", drawtype = "airlike", paramtype = "light"},
    {name = "t:water", drawtype = "liquid", paramtype = "light"},
    {name = "t:flow", drawtype = "flowingliquid", liquid_alternative_source = "t:water"},
}
for i = 1, 300 do
    table.insert(NODES, {name = "t:" .. i})
    table.insert(NODES, {name = "t:" .. ("long"):rep(10) .. i})
end
local IDS, DEFINITIONS = {}, {}
for id, node in ipairs(NODES) do
    IDS[node.name], DEFINITIONS[node.name] = id, node
end

local floor = math.floor
local Map = {}
Map.__index = Map

local function key(x, y, z)
    return (z + 32768) * 2 ^ 32 + (y + 32768) * 2 ^ 16 + x + 32768
end

local function block_key(x, y, z)
    return key(floor(x / 16), floor(y / 16), floor(z / 16))
end

function Map.new()
    return setmetatable({blocks = {}, edits = {}, reads = 0, blank_reads = 0, probes = 0}, Map)
end

function Map.define_nodes(core)
    core.registered_nodes = DEFINITIONS
    function core.get_name_from_content_id(id) return NODES[id].name end
end

function Map.is_manip(value)
    return value.content ~= nil and value.minp ~= nil
end

function Map:name_at(x, y, z)
    if not self.blocks[block_key(x, y, z)] then
        return "ignore"
    end
    return self.edits[key(x, y, z)] or y > 5 and "air" or y == 5 and "t:grass" or "t:stone"
end

-- Changes a node and tells nobody.
function Map:poke(x, y, z, name)
    self.edits[key(x, y, z)] = name
end

local function each_block(minp, maxp, visit)
    for z = floor(minp.z / 16), floor(maxp.z / 16) do
        for y = floor(minp.y / 16), floor(maxp.y / 16) do
            for x = floor(minp.x / 16), floor(maxp.x / 16) do
                visit(key(x, y, z))
            end
        end
    end
end

-- Generates the box from the lowest node (x, y, z); without an engine, nobody is told.
function Map:generate(engine, x, y, z, edge)
    local minp, maxp = {x = x, y = y, z = z}, {x = x + edge - 1, y = y + edge - 1, z = z + edge - 1}
    each_block(minp, maxp, function(block) self.blocks[block] = true end)
    if engine then
        engine:fire("on_generated", minp, maxp)
    end
end

function Map:read(minp, maxp)
    each_block(minp, maxp, function(block)
        self.reads = self.reads + 1
        self.blank_reads = self.blank_reads + (self.blocks[block] and 0 or 1)
    end)
    local content = {}
    for z = minp.z, maxp.z + 15 do
        for y = minp.y, maxp.y + 15 do
            for x = minp.x, maxp.x + 15 do
                content[#content + 1] = IDS[self:name_at(x, y, z)]
            end
        end
    end
    return content
end

local function manip_methods(engine)
    local methods = {}
    methods.__index = methods
    function methods.get_emerged_area(manip) return manip.minp, manip.maxp end
    function methods.get_data(manip, buffer)
        for i, id in ipairs(manip.content) do
            buffer[i] = id
        end
    end
    -- Stone's param1 is deliberately bright: it must not be taken for light.
    function methods.get_light_data(manip)
        local light = {}
        for i, id in ipairs(manip.content) do
            light[i] = id == IDS.air and 0x2e or id == IDS["t:stone"] and 0xff or 0
        end
        return light
    end
    function methods.write_to_map(manip)
        each_block(manip.minp, manip.maxp, function(block)
            engine:fire("on_mapblocks_changed", {[block] = true})
        end)
    end
    return methods
end

function Map:attach(engine, core)
    local methods = manip_methods(engine)
    function core.get_voxel_manip(minp, maxp)
        return setmetatable(
            {minp = minp, maxp = maxp, content = minp and self:read(minp, maxp)}, methods)
    end
    function core.set_node(pos, node)
        self:poke(pos.x, pos.y, pos.z, node.name)
        engine:fire("on_mapblocks_changed", {[block_key(pos.x, pos.y, pos.z)] = true})
        return true
    end
    function core.get_node(pos) return {name = self:name_at(pos.x, pos.y, pos.z)} end
    function core.get_mapgen_setting() return "5" end
    function core.load_area() self.probes = self.probes + 1 end
    function core.emerge_area(minp, _, callback)
        self:generate(engine, minp.x, minp.y, minp.z, 128)
        core.after(0, function() callback(nil, nil, 0) end)
    end
end

return Map
