-- Gives the player a different stack in every slot, and keeps the inventory open if so ordered.

local DELAY_S = 1
local is_open = false

function stage.actions.inventory(order)
    is_open = order.open
    stage.answer(true)
end

local function listed_items()
    local names = {}
    for name, item in pairs(core.registered_items) do
        if item.description ~= "" and (item.groups.not_in_creative_inventory or 0) == 0 then
            names[#names + 1] = name
        end
    end
    table.sort(names)
    return names
end

local function fill(inventory)
    local names, slots = listed_items(), inventory:get_size("main")
    for slot = 1, slots do
        local stack = ItemStack(names[math.ceil(slot * #names / slots)])
        stack:set_count(stack:get_stack_max())
        stack:add_wear(slot * 1000)
        inventory:set_stack("main", slot, stack)
    end
end

core.register_on_joinplayer(function(player)
    player:set_physics_override({gravity = 0})
    -- Games set their inventory up as the player joins.
    core.after(DELAY_S, function()
        fill(player:get_inventory())
        if is_open then
            core.show_formspec(player:get_player_name(), "", player:get_inventory_formspec())
        end
    end)
end)
