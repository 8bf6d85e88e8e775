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
