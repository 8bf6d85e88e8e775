-- Records in words, for the log and for chat.

local mod = ...
local constants, geometry = mod.constants, mod.geometry

local report = {}

local function size_of(made)
    if made.kind == "route" then
        local first, last = made.points[1], made.points[#made.points]
        return ("%g wide, %d points from (%g, %g) to (%g, %g)"):format(
            2 * made.half_width, #made.points, first.x, first.z, last.x, last.z)
    end
    return ("%g x %g at (%.7g, %.7g), heading %g"):format(
        2 * made.half_x, 2 * made.half_z, made.x, made.z, math.deg(made.yaw))
end

local function state_of(made)
    if made.state == "waiting" then
        return "waiting for the bake"
    elseif made.state == "disabled" then
        return "disabled"
    elseif made.state == "inside" then
        return ("stands down inside %s, at y = %d"):format(made.follows, made.y)
    elseif made.kind == "route" then
        return ("cuts or fills up to %d, talus %d"):format(made.deepest, made.talus)
    elseif made.kind == "notch" then
        return ("%d deep, floor at y = %d"):format(made.depth, made.y)
    end
    return ("apron %g, platform at y = %d%s, talus %d"):format(made.apron, made.y,
        made.follows and " with " .. made.follows or "", made.talus)
end

---@param made Record
---@return string
function report.line(made)
    return ("%s %s: %s; %s"):format(made.kind, made.id, size_of(made), state_of(made))
end

local function water_beside(made)
    local outline, highest = geometry.outline(made), -math.huge
    for across = -1, 1 do
        for along = -1, 1 do
            local _, _, water_y = tdl.column(geometry.column_at(outline,
                across * (made.half_x + made.apron + 1), along * (made.half_z + made.apron + 1)))
            highest = math.max(highest, water_y or highest)
        end
    end
    return highest
end

---What is wrong with a record that was accepted, each with its remedy.
---@param made Record
---@return string[]
function report.warnings(made)
    local warnings = {}
    if made.state == "waiting" then
        warnings[1] = "a tile of the bake under it cannot be read, or mods are still loading, so "
            .. "the ground stays natural; restore any tile that the log names, and restart"
    elseif made.state == "active" and made.clipped then
        warnings[1] = ("the ground varies by %d nodes here, so the talus is clipped at %d and ends "
            .. "in a step; move it to flatter ground, or make it smaller")
            :format(made.high - made.low, constants.MAX_TALUS)
    end
    local depth = made.kind == "pad" and made.state == "active" and water_beside(made) - made.y
    if depth and depth > 0 then
        warnings[#warnings + 1] = ("water stands %d nodes above the platform and will run onto it; "
            .. "raise height_offset by that much, or move it inland"):format(depth)
    end
    return warnings
end

return report
