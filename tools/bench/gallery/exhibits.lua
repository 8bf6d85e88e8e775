-- What the gallery shows. An exhibit has a label and a list of {x, y, z, name, param2}.

local function range(first, last, step)
    local values = {}
    for value = first, last, step or 1 do
        values[#values + 1] = value
    end
    return values
end

local PARAM2_SAMPLES = {
    facedir = range(0, 23),
    wallmounted = range(0, 7),
    ["4dir"] = range(0, 3),
    leveled = {1, 8, 16, 24},
    degrotate = {10, 30, 75, 200},
    meshoptions = {1, 2, 3, 4, 8, 16, 32, 43},
    glasslikeliquidlevel = {1, 20, 40, 63},
    flowingliquid = {1, 4, 7},
    color = {1, 40, 130, 255},
    colorfacedir = {33, 70, 137, 247},
    colorwallmounted = {9, 66, 131, 252},
    color4dir = {5, 66, 131, 252},
    colordegrotate = {33, 70, 137, 247},
}

-- Offsets of nodes of one kind. In a fourth place: param2.
local GROUPS = {
    flat = {{-1, 0, -1}, {0, 0, -1}, {1, 0, -1}, {-1, 0, 0}, {0, 0, 0}, {1, 0, 0}, {-1, 0, 1},
        {0, 0, 1}, {1, 0, 1}},
    steps = {{0, -1, 0}, {1, 0, 0}, {0, -1, 1}, {0, 0, 2}, {-1, -1, 0}, {-2, 0, 0}, {0, -1, -1}},
    heap = {{-1, -1, 0}, {0, -1, 0}, {1, -1, 0}, {0, -1, -1}, {0, 0, 0}, {-1, 0, 0}, {0, 1, 0}},
    tanks = {{-1, 0, 0, 63}, {-1, 1, 0, 30}, {0, 0, 0, 64 + 40}, {0, 1, 0, 64 + 40},
        {1, 0, 0, 128 + 20}, {1, 1, 0, 128 + 9}},
    spring = {{0, 0, 0, 7}, {1, 0, 0, 4}, {-1, 0, 0, 5}, {0, 0, -1, 5}, {0, 0, 1, 5}, {1, 0, 1, 2},
        {-1, 0, -1, 3}, {1, 0, -1, 2}, {-1, 0, 1, 3}},
}

local function single(name, param2)
    return {label = param2 == 0 and name or name .. " " .. param2, {0, 0, 0, name, param2}}
end

local function group(name, kind)
    local exhibit = {label = name .. " " .. kind}
    for i, place in ipairs(GROUPS[kind]) do
        exhibit[i] = {place[1], place[2], place[3], name, place[4] or 0}
    end
    return exhibit
end

-- The node with a solid one at each of these offsets.
local function beside(name, solid, offsets)
    local exhibit = single(name, 0)
    for _, place in ipairs(offsets) do
        exhibit[#exhibit + 1] = {place[1], place[2], place[3], solid, 0}
    end
    return exhibit
end

local function has_world_aligned_tile(def)
    local tile = def.tiles and def.tiles[1]
    return type(tile) == "table" and tile.align_style == "world"
end

local function joined_exhibits(name, def)
    local solid = core.registered_aliases.mapgen_stone
    local connected = def.node_box and def.node_box.type == "connected"
    if def.drawtype == "raillike" then
        return {group(name, "flat"), group(name, "steps")}
    elseif def.drawtype == "firelike" then
        return {beside(name, solid, {{0, 1, 0}}), beside(name, solid, {{1, 0, 0}, {0, 0, 1}})}
    elseif def.drawtype == "flowingliquid" then
        return {group(name, "spring")}
    elseif def.paramtype2 == "glasslikeliquidlevel" then
        return {group(name, "heap"), group(name, "tanks")}
    elseif connected or def.drawtype == "fencelike" then
        return {group(name, "heap"), beside(name, solid, {{1, 0, 0}, {0, 0, 1}})}
    elseif def.drawtype:find("^glasslike") or def.drawtype:find("^allfaces")
            or has_world_aligned_tile(def) then
        return {group(name, "heap")}
    end
    return {}
end

-- Nodes with the same key differ in little but their textures.
local function kind_of(def)
    return table.concat({def.drawtype, def.paramtype2, def.node_box and def.node_box.type or "",
        def.mesh or "", def.visual_scale or 1, tostring(has_world_aligned_tile(def))}, " ")
end

local function sorted_names()
    local names = {}
    for name, def in pairs(core.registered_nodes) do
        if def.drawtype ~= "airlike" then
            names[#names + 1] = name
        end
    end
    table.sort(names)
    return names
end

-- Every node of the game; one of each kind with several param2 values, and with neighbours; and
-- the gallery's own nodes.
return function()
    local nodes, param2s, joined, modifiers, seen = {}, {}, {}, {}, {}
    for _, name in ipairs(sorted_names()) do
        local def = core.registered_nodes[name]
        local list = def.mod_origin == "gallery" and modifiers or nodes
        list[#list + 1] = single(name, def.paramtype2 == "leveled" and 16 or 0)
        if list == nodes and not seen[kind_of(def)] then
            seen[kind_of(def)] = true
            for _, param2 in ipairs(PARAM2_SAMPLES[def.paramtype2] or {}) do
                param2s[#param2s + 1] = single(name, param2)
            end
            for _, exhibit in ipairs(joined_exhibits(name, def)) do
                joined[#joined + 1] = exhibit
            end
        end
    end
    return nodes, param2s, joined, modifiers
end
