-- A node for each texture modifier.

local function picture(colour_at)
    local pixels = {}
    for i = 0, 255 do
        pixels[i + 1] = colour_at(i % 16, math.floor(i / 16))
    end
    return "[png:" .. core.encode_base64(core.encode_png(16, 16, pixels))
end

local function escaped(expression)
    return (expression:gsub("[:^]", "\\%0"))
end

local RAMP = picture(function(x, y)
    local in_corner = x < 4 and y < 8
    return in_corner and {r = 255, g = 255, b = 255} or {r = x * 17, g = y * 17, b = 80}
end)
local DISC = picture(function(x, y)
    local inside = (x - 7.5) ^ 2 + (y - 7.5) ^ 2 < 40
    return {r = 40, g = 220, b = 255, a = inside and 255 or 0}
end)

local MODIFIERS = {
    "brighten", "colorize:red:128", "colorize:#00ff0080", "colorize:blue:alpha", "crack:1:3",
    "crack:2:1:3", "invert:rb", "makealpha:255,255,255", "multiply:orange", "opacity:100",
    "resize:4x4", "sheet:2x2:1,0", "transformR90", "transformFXR90", "transformFY",
    "verticalframe:2:1", "lowpart:40:" .. escaped(DISC), "mask:" .. escaped(DISC),
    -- Luanti has these from 5.8.
    "colorizehsl:120:60", "contrast:60:20", "fill:4x4:8,8:black", "hsl:120", "screen:blue",
    "hardlight:" .. escaped(DISC), "overlay:" .. escaped(DISC),
}

local textures = {
    plain = RAMP,
    group = RAMP .. "^(" .. DISC .. "^[multiply:red)",
    noalpha = DISC .. "^[noalpha",
    cracko = DISC .. "^[cracko:1:3",
    combine = "[combine:24x24:0,0=" .. escaped(RAMP) .. ":8,8=" .. escaped(DISC .. "^[invert:r"),
    inventorycube = core.inventorycube(RAMP, RAMP .. "^" .. DISC, RAMP),
}
for i, modifier in ipairs(MODIFIERS) do
    textures[modifier:match("^%a+"):lower() .. "_" .. i] = RAMP .. "^[" .. modifier
end

for name, texture in pairs(textures) do
    core.register_node("gallery:" .. name, {
        drawtype = "glasslike",
        paramtype = "light",
        tiles = {texture},
        use_texture_alpha = "blend",
    })
end
