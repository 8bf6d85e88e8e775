-- A plain at height 10. East of x = 0 it lies under leaves, from 20 up to the top of node 27.

local REVISION, SLICE_BYTES = core.sha1("plain"), 60000
local GROUND, BOTTOM, TOP = 10, 20, 28
local NAMES = "default:sand,default:leaves"

local line = core.mod_channel_join("goanna:v1")

local function u16(value)
    return string.char(math.floor(value / 256) % 256, value % 256)
end

-- Near tiles have a record for each column, and a deflate level of 0 makes those need parts.
local function body(step, tx)
    local parts = {(u16(GROUND) .. u16(-32768) .. string.char(1, 1, 0)):rep(256)}
    local size = step == 4 and 1 or step
    for index = 0, tx >= 0 and (16 * step / size) ^ 2 - 1 or -1 do
        local x, z = index * size % (16 * step), math.floor(index * size / (16 * step)) * size
        parts[#parts + 1] = u16(x) .. u16(z) .. u16(BOTTOM) .. u16(TOP)
            .. string.char(2, 0, size, 255)
    end
    return NAMES .. "|" .. core.encode_base64(core.compress(table.concat(parts), "deflate", 0))
end

local function send_tile(player, tile, text)
    local count = math.ceil(#text / SLICE_BYTES)
    if count == 1 then
        return line:send_all(("surface %s %s %s"):format(player, tile, text))
    end
    for part = 0, count - 1 do
        line:send_all(("surface_part %s %s %d %d %s"):format(player, tile, part, count,
            text:sub(part * SLICE_BYTES + 1, (part + 1) * SLICE_BYTES)))
    end
    core.log("action", "[reference] sent a tile in parts")
end

core.register_on_modchannel_message(function(_, player, message)
    local tile, step, tx = message:match("^surface%? (2 " .. REVISION .. " (%d+) (%S+) %S+)$")
    if tile then
        send_tile(player, tile, body(tonumber(step), tonumber(tx)))
    elseif message == "hello" then
        line:send_all(("far_provider_distance=%s\nfar_rendering=%s\nsurface_revision=%s\n"
            .. "surface_tiles=2"):format(core.settings:get("goanna_far_provider_distance"),
            core.settings:get("goanna_far_rendering"), REVISION))
    end
end)
