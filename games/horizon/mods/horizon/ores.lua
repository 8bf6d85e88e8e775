local MAP_LIMIT = 31000

-- Each row is an ore, the rock that holds it, its highest y, and the nodes between clusters.
for _, row in ipairs({
    {"coal_ore", "stone", 64, 11}, {"copper_ore", "stone", 0, 15}, {"iron_ore", "stone", -16, 14},
    {"deep_iron_ore", "deepslate", -16, 14},
}) do
    core.register_ore({
        ore_type = "scatter", ore = "horizon:" .. row[1], wherein = "horizon:" .. row[2],
        y_min = -MAP_LIMIT, y_max = row[3],
        clust_scarcity = row[4] ^ 3, clust_num_ores = 8, clust_size = 3,
    })
end
