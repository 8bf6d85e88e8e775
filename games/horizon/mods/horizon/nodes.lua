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

for name, description in pairs({
    tuft = "Grass", dry_tuft = "Dry Grass", fern = "Fern", sagebrush = "Sagebrush",
    buttercup = "Buttercup", lupin = "Lupin", daisy = "Daisy",
}) do
    register(name, description, "snappy", {
        drawtype = "plantlike", inventory_image = texture(name), paramtype = "light", waving = 1,
        sunlight_propagates = true, walkable = false, buildable_to = true, floodable = true,
        selection_box = {type = "fixed", fixed = {-0.35, -0.5, -0.35, 0.35, 0.1, 0.35}},
    })
end

-- Rivers step downhill, so their water must not renew itself, or one dug bank floods a valley.
local function register_liquid(name, description, renewable, range)
    for kind, drawtype in pairs({source = "liquid", flowing = "flowingliquid"}) do
        local tile = {name = texture("water"), backface_culling = false}
        core.register_node(("horizon:%s_%s"):format(name, kind), {
            description = description, drawtype = drawtype, use_texture_alpha = "blend",
            tiles = {tile}, special_tiles = {tile, texture("water")},
            paramtype = "light", paramtype2 = kind == "flowing" and "flowingliquid" or "none",
            walkable = false, pointable = false, diggable = false, buildable_to = true,
            is_ground_content = false, drop = "",
            liquidtype = kind, liquid_viscosity = 1, waving = 3,
            liquid_renewable = renewable, liquid_range = range,
            liquid_alternative_source = ("horizon:%s_source"):format(name),
            liquid_alternative_flowing = ("horizon:%s_flowing"):format(name),
            post_effect_color = {a = 110, r = 38, g = 84, b = 112},
            groups = {water = 3, liquid = 3},
        })
    end
end

register_liquid("water", "Water", true, 8)
register_liquid("river_water", "River Water", false, 2)

for _, name in ipairs({
    "stone", "water_source", "river_water_source", "dirt", "dirt_with_grass", "sand", "gravel",
}) do
    core.register_alias("mapgen_" .. name, "horizon:" .. name)
end
core.register_alias("mapgen_snowblock", "horizon:snow")
core.register_alias("mapgen_cobble", "horizon:stone")
-- The game has no lava; caves that would hold some stay empty.
core.register_alias("mapgen_lava_source", "air")
