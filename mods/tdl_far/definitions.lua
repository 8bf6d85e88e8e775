-- Reads the loose forms that a game's definitions take, as the engine would.

local definitions = {}

---@param name any a node or an alias
---@return string? name the registered one; nil if the game has none
function definitions.node(name)
    name = core.registered_aliases[name] or name
    return core.registered_nodes[name] and name or nil
end

---@param name string a registered node
---@return boolean tinted whether its param2 is a colour, and nothing else
function definitions.is_tinted(name)
    return core.registered_nodes[name].paramtype2 == "color"
end

---@param value any one item, a list or nil
---@return any[]
function definitions.list(value)
    return type(value) == "table" and not value.name and value or {value}
end

---@param names string|string[]|nil nodes, aliases and groups
---@return table<string, true>
function definitions.node_set(names)
    local set = {}
    for _, name in ipairs(definitions.list(names)) do
        local group = name:match("^group:(.+)")
        for candidate, node in pairs(group and core.registered_nodes or {}) do
            set[candidate] = ((node.groups or {})[group] or 0) ~= 0 or set[candidate]
        end
        if definitions.node(name) then
            set[definitions.node(name)] = true
        end
    end
    return set
end

---@param given string|table<string, boolean>|nil as in "caves, nodungeons"
---@param flags table<string, boolean> the defaults, which are changed and returned
---@return table<string, boolean> flags
function definitions.flags(given, flags)
    local words = type(given) == "table" and given or {}
    for word in (type(given) == "string" and given:lower() or ""):gmatch("[%w_]+") do
        words[word] = true
    end
    for name, default in pairs(flags) do
        flags[name] = not words["no" .. name] and (words[name] or words[name] == nil and default)
    end
    return flags
end

---@param params table a mod's or the engine's
---@param seed integer added to its own
---@return NoiseParams
function definitions.noise(params, seed)
    local spread = params.spread or {x = 250, y = 250, z = 250}
    local flags = definitions.flags(params.flags,
        {defaults = params.flags == nil, eased = false, absvalue = false})
    return {
        offset = params.offset or 0, scale = params.scale or 1,
        spread = {x = spread.x, y = spread.y, z = spread.z},
        seed = bit.tobit(seed + math.floor(params.seed or 0)), octaves = params.octaves or 3,
        persistence = params.persistence or params.persist or 0.6,
        lacunarity = params.lacunarity or 2,
        eased = flags.defaults or flags.eased, eased_3d = flags.eased, absolute = flags.absvalue,
    }
end

return definitions
