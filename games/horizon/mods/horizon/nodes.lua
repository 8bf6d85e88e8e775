local function texture(name)
    return "horizon_" .. name .. ".png"
end

local function register(name, description, group, definition)
    definition = definition or {}
    definition.description = description
    definition.tiles = definition.tiles or {texture(name)}
    definition.groups = {[group] = 3}
    core.register_node("horizon:" .. name, definition)
end

register("stone", "Stone", "cracky")
register("sandstone", "Sandstone", "cracky")
register("gravel", "Scree", "crumbly")
register("dirt", "Dirt", "crumbly")
register("sand", "Sand", "crumbly")
register("desert_sand", "Desert Sand", "crumbly")
register("snow", "Snow", "crumbly")
register("clay", "Clay", "crumbly")
register("moss", "Moss", "crumbly", {tiles = {texture("cave_moss")}})
register("nightmoss", "Nightmoss", "crumbly")

for name, description in pairs({
    deepslate = "Deepslate", granite = "Granite", tuff = "Tuff", dripstone = "Dripstone",
    coal_ore = "Coal Ore", copper_ore = "Copper Ore", iron_ore = "Iron Ore",
    deep_iron_ore = "Deep Iron Ore", raw_copper = "Raw Copper", raw_iron = "Raw Iron",
    terracotta = "Terracotta", white_terracotta = "White Terracotta",
    yellow_terracotta = "Yellow Terracotta", orange_terracotta = "Orange Terracotta",
    red_terracotta = "Red Terracotta", brown_terracotta = "Brown Terracotta",
}) do
    register(name, description, "cracky")
end

-- A spike narrows in two steps a node, from these half widths, up or down.
local function register_spike(name, description, base, middle, direction)
    local function half(width, from, to)
        from, to = from * direction, to * direction
        return {-width, math.min(from, to), -width, width, math.max(from, to), width}
    end
    register(name, description, "cracky", {
        tiles = {texture("dripstone")}, drawtype = "nodebox", paramtype = "light",
        sunlight_propagates = true,
        node_box = {type = "fixed", fixed = {half(base, -0.5, 0), half(middle, 0, 0.5)}},
    })
end

register_spike("stalagmite", "Stalagmite", 4 / 16, 4 / 16, 1)
register_spike("stalagmite_tip", "Stalagmite Tip", 2.5 / 16, 1 / 16, 1)
register_spike("stalactite_tip", "Stalactite Tip", 2.5 / 16, 1 / 16, -1)

for _, turf in ipairs({
    {"grass", "Grass"}, {"dry_grass", "Dry Grass"}, {"prairie", "Prairie Grass"},
    {"sage", "Sage"}, {"moss", "Moss"}, {"needles", "Needles"}, {"heath", "Heath"},
}) do
    local name = turf[1]
    register("dirt_with_" .. name, "Dirt with " .. turf[2], "crumbly", {
        tiles = {texture(name), texture("dirt"), texture(name .. "_side")},
    })
end

register("wood", "Planks", "choppy", {is_ground_content = false})
register("lamp", "Lamp", "cracky", {
    paramtype = "light", light_source = core.LIGHT_MAX, is_ground_content = false,
})
register("glass", "Glass", "cracky", {
    drawtype = "glasslike", paramtype = "light", sunlight_propagates = true,
    use_texture_alpha = "clip", is_ground_content = false,
})

for name, description in pairs({trunk = "Trunk", birch_trunk = "Birch Trunk"}) do
    register(name, description, "choppy", {
        tiles = {texture("trunk_top"), texture("trunk_top"), texture(name)},
        is_ground_content = false,
    })
end

for name, description in pairs({
    leaves = "Leaves", birch_leaves = "Birch Leaves", fir_leaves = "Fir Needles",
    acacia_leaves = "Acacia Leaves",
}) do
    register(name, description, "snappy", {
        drawtype = "allfaces_optional", paramtype = "light", is_ground_content = false, waving = 1,
    })
end

local GLOW = {glow_berries = 14, crystal = 13, glowcap = 12}

for name, description in pairs({
    cave_vines = "Cave Vines", glow_berries = "Glow Berries", crystal = "Crystal",
    glowcap = "Glowcap",
    tuft = "Grass", dry_tuft = "Dry Grass", fern = "Fern", sagebrush = "Sagebrush",
    buttercup = "Buttercup", lupin = "Lupin", daisy = "Daisy",
}) do
    register(name, description, "snappy", {
        drawtype = "plantlike", inventory_image = texture(name), paramtype = "light",
        waving = not GLOW[name] and name ~= "cave_vines" and 1 or nil, light_source = GLOW[name],
        sunlight_propagates = true, walkable = false, buildable_to = true, floodable = true,
        selection_box = {type = "fixed", fixed = {-0.35, -0.5, -0.35, 0.35, 0.1, 0.35}},
    })
end

-- Rivers step downhill, so their water must not renew itself, or one dug bank floods a valley.
local function register_liquid(name, description, renewable, range)
    local is_lava = name == "lava"
    local image = texture(is_lava and "lava" or "water")
    for kind, drawtype in pairs({source = "liquid", flowing = "flowingliquid"}) do
        local tile = {name = image, backface_culling = false}
        core.register_node(("horizon:%s_%s"):format(name, kind), {
            description = description, drawtype = drawtype,
            use_texture_alpha = is_lava and "opaque" or "blend",
            light_source = is_lava and core.LIGHT_MAX - 1 or nil,
            tiles = {tile}, special_tiles = {tile, image},
            paramtype = "light", paramtype2 = kind == "flowing" and "flowingliquid" or "none",
            walkable = false, pointable = false, diggable = false, buildable_to = true,
            is_ground_content = false, drop = "",
            liquidtype = kind, liquid_viscosity = is_lava and 7 or 1, waving = 3,
            liquid_renewable = renewable, liquid_range = range,
            liquid_alternative_source = ("horizon:%s_source"):format(name),
            liquid_alternative_flowing = ("horizon:%s_flowing"):format(name),
            post_effect_color = is_lava and {a = 220, r = 226, g = 92, b = 24}
                or {a = 110, r = 38, g = 84, b = 112},
            groups = {[is_lava and "lava" or "water"] = 3, liquid = 3},
        })
    end
end

register_liquid("water", "Water", true, 8)
register_liquid("river_water", "River Water", false, 2)
register_liquid("lava", "Lava", false, 3)

for _, name in ipairs({
    "stone", "water_source", "river_water_source", "dirt", "dirt_with_grass", "sand", "gravel",
    "lava_source",
}) do
    core.register_alias("mapgen_" .. name, "horizon:" .. name)
end
core.register_alias("mapgen_snowblock", "horizon:snow")
core.register_alias("mapgen_cobble", "horizon:stone")
