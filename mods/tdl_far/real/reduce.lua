-- Reduces a stack of real mapblocks to a stored tile. Runs in async states.

local import = ...
local RealTile = import("real/tile")
local Walk = import("real/walk")
local kinds = import("real/kinds")
local release_run = import("release_run")
local stack = import("real/stack")

local EDGE = RealTile.EDGE
local AIR = {kind = kinds.OPEN, is_lamp = false}

local arshift, band, rshift = bit.arshift, bit.band, bit.rshift

local traits = setmetatable({}, {__index = function(self, content)
    local node = kinds.of(core.get_name_from_content_id(content))
    node.material = "\0" .. node.name
    self[content] = node
    return node
end})

-- Kept between stacks, since they are large.
local contents, lights, param2s = {}, {}, {}

---The blocks that were read. Light and param2 are copied only if they are looked at.
---@class ReadNodes: Nodes
local Nodes = {}
Nodes.__index = Nodes

local function index_in(block, x, y, z)
    return block.first + x + band(y, 15) * EDGE + z * block.z_stride
end

function Nodes:material(x, y, z)
    local block = self.blocks[arshift(y, 4)]
    local run, index = block.run, index_in(block, x, y, z)
    local node = traits[block.content[index]]
    if not node.is_tinted then
        return node.material
    end
    run.param2 = run.param2 or run.map:get_param2_data(param2s[run.number])
    return string.char(run.param2[index]) .. node.name
end

-- A lamp's light is in both banks.
function Nodes:is_daylit(x, y, z)
    local state, block = stack.at(self.states, arshift(y, 4)), self.blocks[arshift(y, 4)]
    if x < 0 or x >= EDGE or z < 0 or z >= EDGE then
        return false
    elseif state == stack.AIR or not block then
        return state == stack.AIR
    end
    local run = block.run
    run.light = run.light or run.map:get_light_data(lights[run.number])
    local light = run.light[index_in(block, x, y, z)]
    return band(light, 15) > rshift(light, 4)
end

local function state_of(block)
    local content = block.content
    local only = content[block.first]
    for z = 0, EDGE - 1 do
        local first = block.first + z * block.z_stride
        for index = first, first + EDGE * EDGE - 1 do
            if content[index] ~= only then
                return stack.FILLED
            end
        end
    end
    return traits[only].name == "air" and stack.AIR
        or traits[only].kind == kinds.UNKNOWN and stack.ABSENT or stack.FILLED
end

local function read_nodes(states, runs)
    local blocks = {}
    for number, run in ipairs(runs) do
        for _, buffers in ipairs({contents, lights, param2s}) do
            buffers[number] = buffers[number] or {}
        end
        run.number = number
        run.map:get_data(contents[number])
        for i = 0, run.count - 1 do
            local block = {run = run, content = contents[number], first = 1 + i * EDGE * EDGE,
                z_stride = run.count * EDGE * EDGE}
            blocks[run.y + i], states = block, stack.with(states, run.y + i, state_of(block))
        end
    end
    return setmetatable({blocks = blocks, states = states}, Nodes)
end

local function walk_block(walk, block, bottom)
    local content, first = block.content, index_in(block, walk.x, 0, walk.z)
    local high, last = EDGE - 1, content[first + (EDGE - 1) * EDGE]
    for y = EDGE - 2, 0, -1 do
        local node = content[first + y * EDGE]
        if node ~= last then
            walk:take(traits[last], bottom + high, bottom + y + 1)
            if walk.done then
                return
            end
            high, last = y, node
        end
    end
    walk:take(traits[last], bottom + high, bottom)
end

-- Returns the walks that go on beneath a block.
local function descend(walks, nodes, y)
    local state, going_on = stack.at(nodes.states, y), {}
    for _, walk in ipairs(walks) do
        if state == stack.AIR then
            walk:take(AIR, y * EDGE + EDGE - 1, y * EDGE)
        elseif state == stack.ABSENT then
            walk:lose_sight()
        else
            walk_block(walk, nodes.blocks[y], y * EDGE)
        end
        going_on[#going_on + 1] = not walk.done and walk or nil
    end
    return going_on
end

local function encode(nodes)
    local all, y, was_absent = {}, stack.HIGHEST, true
    for cell = 0, RealTile.CELLS - 1 do
        all[cell + 1] = Walk.new(nodes, cell % EDGE, rshift(cell, 4))
    end
    local walks = all
    while walks[1] and y >= stack.LOWEST do
        local state = stack.at(nodes.states, y)
        if state ~= stack.ABSENT and state ~= stack.AIR and not nodes.blocks[y] then
            return nil
        elseif not (was_absent and state == stack.ABSENT) then
            walks = descend(walks, nodes, y)
        end
        y, was_absent = y - 1, state == stack.ABSENT
    end
    local cells, beneath = {}, y - stack.LOWEST + 1
    for cell, walk in ipairs(all) do
        cells[cell - 1] = walk:cell()
    end
    return RealTile.encode(cells, nodes.states:sub(1, beneath):gsub("[^-]", stack.BURIED)
        .. nodes.states:sub(beneath + 1))
end

---@class Rise mapblocks one above another
---@field y integer the lowest
---@field count integer
---@field map userdata a VoxelManip holding exactly those

---@param states string
---@param runs Rise[]
---@return string states, string? bytes of a tile; nil if deeper blocks must be read too
return function(states, runs)
    local nodes = read_nodes(states, runs)
    local bytes = encode(nodes)
    for _, run in ipairs(runs) do
        release_run(run)
    end
    return nodes.states, bytes
end
