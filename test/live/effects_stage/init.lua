-- Gives each player the sky, particles or sound that their name asks for.

local function solid(colour)
    return "[combine:4x4^[noalpha^[colorize:" .. colour .. ":255"
end

local scenes = {}

function scenes.plain(player)
    player:set_sky({type = "plain", base_color = "#f04080", clouds = false})
    player:set_sun({visible = false, sunrise_visible = false})
    core.add_particlespawner({
        amount = 20, time = 0, exptime = 2, size = 10, glow = 14,
        pos = vector.new(0, 40, 8), texture = solid("#00ff00"),
    })
    core.sound_play("tone", {to_player = "plain", pos = vector.new(3, 40, 0)})
end

function scenes.skybox(player)
    local textures = {}
    for face, colour in ipairs({"#000", "#000", "#f00", "#0f0", "#000", "#00f"}) do
        textures[face] = solid(colour)
    end
    player:set_sky({type = "skybox", textures = textures, clouds = false})
    player:set_sun({visible = false, sunrise_visible = false})
end

local function blending(name, drawtype, colour)
    core.register_node("effects_stage:" .. name, {
        drawtype = drawtype, paramtype = "light", sunlight_propagates = true,
        use_texture_alpha = "blend", tiles = {solid(colour) .. "^[opacity:150"},
    })
end

blending("red", "glasslike", "#f00")
blending("blue", "glasslike", "#00f")
blending("water", "liquid", "#00f")
core.register_node("effects_stage:late", {tiles = {"late.png"}, light_source = 14})

-- Against a black sky, each place on the wall at z = 6 has one thing, and another right behind it.
function scenes.blends(player)
    player:set_sky({type = "plain", base_color = "#000", clouds = false})
    local function put(x, y, z, thing)
        if thing:sub(1, 1) ~= "#" then
            return core.set_node(vector.new(x, y, z), {name = "effects_stage:" .. thing})
        end
        core.add_particle({pos = vector.new(x, y, z), expirationtime = 999, size = 10, glow = 14,
            texture = solid(thing) .. "^[opacity:150"})
    end
    for y, row in pairs({
        [42] = {{"red", "blue"}, {"blue", "red"}, {"#f00", "#00f"}, {"#00f", "#f00"}},
        [40] = {{"#f00", "blue"}, {"blue", "#f00"}, {"red", "#00f"}, {"#00f", "red"}},
        [38] = {{"red", "water"}, {"water", "red"}, {"#f00", "water"}, {"water", "#f00"}},
    }) do
        for column, things in ipairs(row) do
            put(2 * column - 5, y, 6, things[1])
            put(2 * column - 5, y, 7, things[2])
        end
    end
    put(0, 40, 6, "late")
    local path = core.get_worldpath() .. "/late.png"
    core.safe_file_write(path, core.encode_png(1, 1, {"lime"}))
    core.dynamic_add_media({filepath = path}, function() end)
end

-- The client looks up once it has reached its camera, and from then on hears from there.
local function await_camera(player)
    if not player:get_pos() then
        return
    elseif player:get_look_vertical() < 0 then
        scenes[player:get_player_name()](player)
    else
        core.after(0.1, await_camera, player)
    end
end

core.register_on_joinplayer(await_camera)
