-- Finds the top of a column from its density, without visiting every node.

local floor, max, min = math.floor, math.max, math.min

-- A ledge thinner than this may be missed.
local LEAST_STRIDE = 3
-- Rock over less air than this, or than half its own thickness, counts as standing on the ground.
local LEAST_GAP = 12
local MAP_LIMIT = 31000

local descent = {}

---Drops whatever follows the point, as the engine does when it stores a height.
---@param value number
---@return integer
function descent.truncate(value)
    return value < 0 and -floor(-value) or floor(value)
end

---Strides down as far as the density says that there can only be air, then halves its way back.
---@param density fun(y: integer): number positive in rock
---@param steepness number the most that it changes from one node to the next
---@param high number where to start
---@param low integer? where to give up
---@return integer y the highest rock, or `low`
function descent.top(density, steepness, high, low)
    low = low or -MAP_LIMIT
    local y = floor(min(high, MAP_LIMIT))
    if y <= low then
        return low
    end
    local air, value = y + 1, density(y)
    while value <= 0 do
        if y == low then
            return low
        end
        air, y = y, max(low, y - max(LEAST_STRIDE, floor(-value / steepness)))
        value = density(y)
    end
    while air - y > 1 do
        local middle = floor((air + y) / 2)
        if density(middle) > 0 then
            y = middle
        else
            air = middle
        end
    end
    return y
end

local current

local function hollow(y)
    return -current(y)
end

---Like `top`, but passes floating rock and overhangs, and notes the thickest in the site.
---@param site Site
---@param rooted number no air is looked for below this
---@return integer ground_y
function descent.ground(site, density, steepness, high, rooted)
    local y = descent.top(density, steepness, high)
    local air = y
    current, rooted = density, floor(rooted)
    while air > rooted + LEAST_GAP do
        air = descent.top(hollow, steepness, air, rooted + LEAST_GAP)
        local below = air > rooted + LEAST_GAP and descent.top(density, steepness, air - 1) or air
        if air - below >= max(LEAST_GAP, (y - air) / 2) then
            if y - air > site.roof_depth then
                site.roof_y, site.roof_depth = y, y - air
            end
            y = below
        end
        air = below
    end
    return y
end

return descent
