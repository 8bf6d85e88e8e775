-- Interpolates a 4 x 4 window of elevations (see reader.window in bake.lua).
--
-- The surface is a Catmull-Rom patch: it passes through every pixel and its slope is
-- continuous, so the pixel grid does not show.

local abs, min, max = math.abs, math.min, math.max

local relief = {
    -- How far the patch can leave the range of its pixels, as a share of that range.
    OVERSHOOT = 0.29,
}

-- The slope at a pixel, from the rises before and after it. Unlimited, it would throw up
-- a rim along the top of every cliff.
local function tangent(before, after)
    local limit = 1 + 3 * min(abs(before), abs(after))
    return (max(-limit, min(limit, 0.5 * (before + after))))
end

-- The value and the derivative at t between b and c.
local function spline(a, b, c, d, t)
    local rise = c - b
    local start, finish = tangent(b - a, rise), tangent(rise, d - c)
    local square, cube = 3 * rise - 2 * start - finish, start + finish - 2 * rise
    return b + t * (start + t * (square + t * cube)), start + t * (2 * square + 3 * t * cube)
end

---Height, and roughly its change per pixel along x and z, at (u, v) in the middle cell.
function relief.height(w, u, v)
    local h1 = spline(w[1], w[2], w[3], w[4], u)
    local h2, near = spline(w[5], w[6], w[7], w[8], u)
    local h3, far = spline(w[9], w[10], w[11], w[12], u)
    local h4 = spline(w[13], w[14], w[15], w[16], u)
    local height, along_z = spline(h1, h2, h3, h4, v)
    return height, near + (far - near) * v, along_z
end

local function blend(a, b, c, d, u, v)
    a, c = a + (b - a) * u, c + (d - c) * u
    return a + (c - a) * v
end

---Bilinear interpolation in the middle cell.
function relief.bilinear(w, u, v)
    return blend(w[6], w[7], w[10], w[11], u, v)
end

---The change per step along x and z, averaged over two steps.
function relief.trend(w, u, v)
    return 0.5 * blend(w[7] - w[5], w[8] - w[6], w[11] - w[9], w[12] - w[10], u, v),
        0.5 * blend(w[10] - w[2], w[11] - w[3], w[14] - w[6], w[15] - w[7], u, v)
end

local function depth_below_neighbours(w, index)
    return 0.25 * (w[index - 4] + w[index - 1] + w[index + 1] + w[index + 4]) - w[index]
end

---How far the ground lies below its surroundings: positive in gullies, negative on ridges.
function relief.hollow(w, u, v)
    return blend(depth_below_neighbours(w, 6), depth_below_neighbours(w, 7),
        depth_below_neighbours(w, 10), depth_below_neighbours(w, 11), u, v)
end

return relief
