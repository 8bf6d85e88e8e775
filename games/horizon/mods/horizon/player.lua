-- The hand, something to build with, and shadows.

local STARTING_ITEMS = {
    "horizon:stone 99", "horizon:wood 99", "horizon:glass 99", "horizon:lamp 99",
}

local function digs_in(seconds)
    return {times = {seconds, seconds, seconds}, uses = 0}
end

core.override_item("", {
    wield_image = "horizon_hand.png",
    wield_scale = {x = 1, y = 1, z = 2.5},
    range = 6,
    tool_capabilities = {
        full_punch_interval = 0.8,
        groupcaps = {
            snappy = digs_in(0.15), crumbly = digs_in(0.35),
            choppy = digs_in(0.6), cracky = digs_in(0.8),
        },
    },
})

core.register_on_newplayer(function(player)
    for _, item in ipairs(STARTING_ITEMS) do
        player:get_inventory():add_item("main", item)
    end
end)

core.register_on_joinplayer(function(player)
    player:set_lighting({shadows = {intensity = 0.33}})
end)
