-- Lists the nodes that a builder places.

-- A chest in a ruin may have been filled by a player.
local function holds_items(node)
    return node.on_metadata_inventory_put or node.allow_metadata_inventory_put
end

---@param game table `core`
---@param builder table from builder.new
---@return table<integer, "ground"|"liquid"|"plant"> kinds by content id
return function(game, builder)
    local kinds = {}
    local function add(name, kind)
        local liquid = (game.registered_nodes[name].liquidtype or "none") ~= "none"
        kinds[game.get_content_id(name)] = name ~= "air" and (liquid and "liquid" or kind) or nil
    end
    for _, decoration in ipairs(builder.decorations) do
        for _, shape in ipairs(decoration.shapes) do
            for _, part in ipairs(shape) do
                if not holds_items(game.registered_nodes[part.name]) then
                    add(part.name, "plant")
                end
            end
        end
    end
    for _, list in ipairs({builder.land.blocks.all, builder.ores}) do
        for _, block in pairs(list) do
            local drawtype = game.registered_nodes[block.name].drawtype or "normal"
            add(block.name, drawtype == "normal" and "ground" or "plant")
        end
    end
    return kinds
end
