-- What each node is to the real map. Also runs in async states.

-- Fainter things, such as fireflies, would fill the forests with lights.
local LEAST_LAMP_LIGHT = 8
local DUST_TOP = -0.25
local CUBES = {
    normal = true, glasslike = true, glasslike_framed = true, glasslike_framed_optional = true,
    plantlike_rooted = true,
}

-- The values are the letters of the list that `goanna-world scan` reads.
local kinds = {
    OPEN = "o", SOLID = "s", LIQUID = "w", LEAVES = "l", TRUNK = "t", DUST = "d", UNKNOWN = "u",
}

local function is_dust(box)
    local fixed = box.fixed or {}
    fixed = type(fixed[1]) == "table" and not fixed[2] and fixed[1] or fixed
    return type(fixed[5]) == "number" and fixed[5] <= DUST_TOP and fixed[1] == -0.5
end

local function kind_of(name, node)
    local drawtype, groups, box = node.drawtype or "normal", node.groups or {}, node.node_box or {}
    local function is(group) return (groups[group] or 0) ~= 0 end
    if name == "ignore" then
        return kinds.UNKNOWN
    elseif drawtype == "liquid" then
        return kinds.LIQUID
    elseif is("leaves") or drawtype:find("^allfaces") then
        return kinds.LEAVES
    elseif drawtype == "nodebox" and is_dust(box) then
        return kinds.DUST
    elseif is("tree") or name:find("trunk$") or name:find("_log$") then
        return kinds.TRUNK
    elseif name:find("cactus") or is("plant") and not CUBES[drawtype] then
        return kinds.OPEN
    end
    -- Stairs and slabs make roofs; fences and panes are too thin to see.
    local is_shaped = drawtype == "mesh" or drawtype == "nodebox" and box.type ~= "connected"
    return (CUBES[drawtype] or is_shaped and node.walkable ~= false) and kinds.SOLID or kinds.OPEN
end

---@param name string
---@return {name: string, kind: string, is_lamp: boolean, is_tinted: boolean}
function kinds.of(name)
    local node = core.registered_nodes[name] or {}
    return {
        name = name, kind = kind_of(name, node), is_tinted = node.paramtype2 == "color",
        is_lamp = (node.light_source or 0) >= LEAST_LAMP_LIGHT and node.drawtype ~= "airlike"
            and not (node.drawtype or ""):find("liquid"),
    }
end

---@return string lines "<name> <letters>" for each node and alias, sorted
function kinds.list()
    local lines = {}
    for _, names in ipairs({core.registered_nodes, core.registered_aliases}) do
        for name in pairs(names) do
            local real = core.registered_aliases[name] or name
            local node = core.registered_nodes[real] and name:find("^%S+$") and kinds.of(real)
            lines[#lines + 1] = node and ("%s %s%s%s\n"):format(name, node.kind,
                node.is_lamp and "*" or "", node.is_tinted and "~" or "") or nil
        end
    end
    table.sort(lines)
    return table.concat(lines)
end

return kinds
