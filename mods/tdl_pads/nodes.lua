-- Tells the land from what was built. A name is not enough, as players build with stone, earth and
-- logs, so such nodes are noted when they are placed. For each mapblock, storage holds
--   built:<x> <y> <z>  "<format> " and three hex digits for each node's place in the block

local mod = ...

local FORMAT = "1 "

local floor = math.floor
local nodes = {}

---@type table<integer, "air"|"absent"|"ground"|"liquid"|"plant"|"built"> by content id
nodes.kinds = setmetatable({[core.CONTENT_AIR] = "air", [core.CONTENT_IGNORE] = "absent"}, {
    __index = function(kinds, id)
        local definition = core.registered_nodes[core.get_name_from_content_id(id)]
        kinds[id] = tdl.is_natural(id)
            or definition and definition.drawtype == "flowingliquid" and "liquid" or "built"
        return kinds[id]
    end,
})

local function key_of(x, y, z)
    return ("built:%d %d %d"):format(floor(x / 16), floor(y / 16), floor(z / 16))
end

local function place_of(x, y, z)
    return x % 16 + y % 16 * 16 + z % 16 * 256
end

local function load(key)
    local places = {}
    for digits in mod.storage:get_string(key):sub(#FORMAT + 1):gmatch("%x%x%x") do
        places[tonumber(digits, 16)] = true
    end
    return places
end

---Notes that natural-looking nodes were placed, or have gone.
---@param positions {x: integer, y: integer, z: integer}[]
---@param is_built boolean
function nodes.mark(positions, is_built)
    local blocks, differs = {}, {}
    for _, pos in ipairs(positions) do
        local key, place = key_of(pos.x, pos.y, pos.z), place_of(pos.x, pos.y, pos.z)
        blocks[key] = blocks[key] or load(key)
        differs[key] = differs[key] or (blocks[key][place] or false) ~= is_built or nil
        blocks[key][place] = is_built or nil
    end
    for key in pairs(differs) do
        local digits = {}
        for place in pairs(blocks[key]) do
            digits[#digits + 1] = ("%03x"):format(place)
        end
        mod.storage:set_string(key, digits[1] and FORMAT .. table.concat(digits) or "")
    end
end

---@param id integer
---@return boolean whether only a mark can tell such a node from the land
function nodes.looks_natural(id)
    local kind = nodes.kinds[id]
    return kind == "ground" or kind == "plant" or kind == "liquid"
end

---@return fun(id: integer, x: integer, y: integer, z: integer): string kind_at as in nodes.kinds,
---but "built" where marked; good until the next mark
function nodes.judge()
    local blocks = {}
    return function(id, x, y, z)
        if not nodes.looks_natural(id) then
            return nodes.kinds[id]
        end
        local block = floor(x / 16) + 4096 * (floor(y / 16) + 4096 * floor(z / 16))
        blocks[block] = blocks[block] or load(key_of(x, y, z))
        return blocks[block][place_of(x, y, z)] and "built" or nodes.kinds[id]
    end
end

local function marker(is_built)
    return function(pos, node)
        if core.registered_nodes[node.name] and nodes.looks_natural(core.get_content_id(node.name))
        then
            nodes.mark({vector.round(pos)}, is_built)
        end
    end
end

---Registers the callbacks. Call at load time.
function nodes.watch()
    core.register_on_placenode(marker(true))
    core.register_on_dignode(marker(false))
end

return nodes
