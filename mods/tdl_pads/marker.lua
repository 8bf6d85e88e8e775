-- A tool that marks out a pad and shows it to its holder. It changes nothing.

local mod = ...
local constants, geometry = mod.constants, mod.geometry

local NAME = "tdl_pads:marker"
local FOOTPRINT_COLOUR, APRON_COLOUR, POST_COLOUR = 0xffff8c1a, 0xff40c8ff, 0xffd9c9a3
local REDRAW_SECONDS = 2
local ICON_SIZE = 16

local marker = {NAME = NAME}
---@type table<string, {corners: table[], degrees: number, dots: table[]?, ends: number?}> by player
local marks = {}
local since_redraw = 0

local function image(size, colour_at)
    local pixels = {}
    for i = 0, size * size - 1 do
        pixels[i + 1] = colour_at(i % size, math.floor(i / size))
    end
    local base64 = core.encode_base64(core.encode_png(size, size, pixels))
    return "[png:" .. base64 .. ("="):rep(-#base64 % 4)
end

local FOOTPRINT_DOT = image(1, function() return FOOTPRINT_COLOUR end)
local APRON_DOT = image(1, function() return APRON_COLOUR end)
local PENNANT = image(ICON_SIZE, function(x, y)
    return (x == 4 or x == 5) and POST_COLOUR
        or x > 5 and math.abs(y - 4) * 2 < 14 - x and FOOTPRINT_COLOUR or 0
end)

---@param name string a player
---@return table? footprint the rectangle between their marks, as fields of a definition
function marker.footprint(name)
    local mark = marks[name]
    if not (mark and mark.corners[1] and mark.corners[2]) then
        return nil
    end
    local a, b = mark.corners[1], mark.corners[2]
    return {
        x = (a.x + b.x) / 2, z = (a.z + b.z) / 2, yaw = math.rad(mark.degrees),
        half_x = (math.abs(a.x - b.x) + 1) / 2, half_z = (math.abs(a.z - b.z) + 1) / 2,
    }
end

---@param name string a player
function marker.clear(name)
    marks[name] = nil
end

-- Dots lie at the platform's height. Where that is underground, they lie on the ground over it.
local function add_outline(dots, made, margin, texture)
    local outline = geometry.outline(made)
    local half_x, half_z = made.half_x + margin, made.half_z + margin
    local spacing = math.max(1, 4 * (half_x + half_z) / constants.MAX_OUTLINE_DOTS)
    local function add(across, along)
        local x, z = geometry.to_world(outline, across, along)
        local y = math.max(made.y, (tdl.column(geometry.round(x), geometry.round(z))))
        dots[#dots + 1] = {pos = vector.new(x, y + 1, z), texture = texture, size = 2 + spacing}
    end
    for side = -1, 1, 2 do
        for at = 0, 2 * half_x - spacing / 2, spacing do
            add(side * (at - half_x), side * half_z)
        end
        for at = 0, 2 * half_z - spacing / 2, spacing do
            add(side * half_x, side * (half_z - at))
        end
    end
end

local function draw(name, dots)
    for _, dot in ipairs(dots) do
        dot.playername, dot.glow, dot.expirationtime = name, 14, REDRAW_SECONDS + 0.2
        core.add_particle(dot)
    end
end

-- Returns what to tell the player.
local function preview(name, mark)
    local definition = marker.footprint(name)
    mark.dots, mark.ends = {}, core.get_us_time() + constants.PREVIEW_SECONDS * 1e6
    for _, corner in pairs(mark.corners) do
        table.insert(mark.dots, {pos = vector.offset(corner, 0, 1, 0), texture = PENNANT, size = 9})
    end
    if not definition then
        return "Mark the opposite corner with the other button."
    end
    definition.id = "preview"
    local made, reason = mod.registry.preview(definition)
    if not (made and made.y) then
        return "No pad fits there: " .. (reason or made.warnings[1])
    end
    add_outline(mark.dots, made, 0, FOOTPRINT_DOT)
    add_outline(mark.dots, made, made.apron, APRON_DOT)
    return table.concat({mod.report.line(made), unpack(made.warnings)}, "\n")
        .. "\nSneak and click to turn it. /pad add <id> makes it."
end

local function clicker(corner, turn)
    return function(_, player, pointed)
        local name = player and player:get_player_name()
        if not (name and core.check_player_privs(name, mod.PRIVILEGE)) then
            return name and core.chat_send_player(name,
                ("The marker needs the %s privilege."):format(mod.PRIVILEGE))
        end
        marks[name] = marks[name] or {corners = {}, degrees = 0}
        local mark = marks[name]
        if player:get_player_control().sneak and marker.footprint(name) then
            mark.degrees = (mark.degrees + turn) % 360
        else
            mark.corners[corner] = vector.round(pointed.under or player:get_pos())
        end
        core.chat_send_player(name, preview(name, mark))
        draw(name, mark.dots)
    end
end

---@param dtime number
function marker.step(dtime)
    since_redraw = since_redraw + dtime
    if since_redraw >= REDRAW_SECONDS then
        since_redraw = 0
        for name, mark in pairs(marks) do
            draw(name, core.get_us_time() < mark.ends and mark.dots or {})
        end
    end
end

---Registers the tool. Call at load time.
function marker.register()
    local second_corner = clicker(2, -constants.TURN_DEGREES)
    core.register_tool(NAME, {
        description = "Pad Marker\nClick two corners, one with each button",
        inventory_image = PENNANT, range = 64,
        on_use = clicker(1, constants.TURN_DEGREES),
        on_place = second_corner, on_secondary_use = second_corner,
    })
    core.register_on_leaveplayer(function(player) marker.clear(player:get_player_name()) end)
end

return marker
