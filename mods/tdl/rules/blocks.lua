-- The blocks that rules yield: a node of the game and its param2, each pair made only once.

---@class tdl.Block
---@field name string
---@field param2 integer
---@field id any the content id, once a generator has filled it in

local blocks = {}

---@param palette table its `nodes` has the game's for each role and each name in the rules
function blocks.new(palette)
    local self, nodes = {all = {}}, palette.nodes

    ---@return tdl.Block
    function self.get(name, param2)
        local key = name .. " " .. (param2 or 0)
        self.all[key] = self.all[key] or {name = name, param2 = param2 or 0, id = false}
        return self.all[key]
    end

    function self.role(role)
        return self.get(nodes[role] or error(("roles.json lacks %q"):format(role), 0),
            palette.param2[role])
    end

    ---@param state tdl.Cursor with a Name, and perhaps a param2 among its Properties
    function self.read(state)
        local name, properties = state:get("Name"), state:find("Properties")
        local param2 = properties and properties:find("param2")
        if param2 then
            -- Properties are text by custom.
            param2.value = tonumber(param2.value) or param2.value
        end
        return self.get(nodes[name:name()]
            or name:fail("%q is neither a role nor a node of this game", name.value),
            param2 and param2:integer(0, 255) or palette.param2[name:name()])
    end

    return self
end

return blocks
