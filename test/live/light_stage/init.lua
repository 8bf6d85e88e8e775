-- Things that cast shadows, and for each player the exposure that their name asks for.

local WHITE = "[combine:4x4^[noalpha^[colorize:#bbb:255"

core.register_node("light_stage:floor", {tiles = {WHITE}})
-- The map's own light passes through it, so only a cast shadow can darken what is below.
core.register_node("light_stage:shade", {
    tiles = {WHITE}, paramtype = "light", sunlight_propagates = true,
})
core.register_entity("light_stage:cube", {initial_properties = {
    visual = "cube", visual_size = {x = 3, y = 3}, static_save = false,
    textures = {WHITE, WHITE, WHITE, WHITE, WHITE, WHITE},
}})

function stage.actions.cube(order)
    stage.answer(core.add_entity(vector.new(unpack(order.place)), "light_stage:cube") ~= nil)
end

core.register_on_joinplayer(function(player)
    local weight = tonumber(player:get_player_name():match("^weight(%d+)"))
    if weight then
        player:set_sky({type = "plain", base_color = "#222", clouds = false})
        player:set_lighting({
            exposure = {luminance_min = -9, luminance_max = 0, center_weight_power = weight},
        })
    end
end)
