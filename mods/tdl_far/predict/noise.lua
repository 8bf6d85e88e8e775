-- The engine's value noise, in plain Lua: async states have no map seed, and a call into the
-- engine costs more than the arithmetic.

local band, bxor, lshift, rshift, tobit = bit.band, bit.bxor, bit.lshift, bit.rshift, bit.tobit
local abs, floor = math.abs, math.floor

-- A lattice point's value is a hash of this weighted sum of its coordinates and seed.
local X, Y, Z, SEED = 1619, 31337, 52591, 1013
-- Octaves almost never reach their extremes, or their steepest, all at once.
local LIKELY_REACH, LIKELY_STEEPNESS = 0.85, 0.45

---@class NoiseParams
---@field offset number
---@field scale number
---@field spread {x: number, y: number, z: number}
---@field seed integer the world's included
---@field octaves integer
---@field persistence number
---@field lacunarity number
---@field eased boolean in two dimensions
---@field eased_3d boolean
---@field absolute boolean

local noise = {}

-- Products are taken in halves, so that each is exact in a double.
local function lattice(sum)
    local n = band(sum, 0x7fffffff)
    n = bxor(rshift(n, 13), n)
    local low, high = band(n, 0xffff), rshift(n, 16)
    local factor = tobit(tobit(low * (low + high * 131072)) * 60493 + 19990303)
    return 1 - band(factor * low + lshift(factor * high, 16) + 1376312589, 0x7fffffff) / 0x40000000
end

local function ease(t)
    return t * t * t * (t * (6 * t - 15) + 10)
end

local function face(sum, u, v)
    local a, b, c, d = lattice(sum), lattice(sum + X), lattice(sum + Y), lattice(sum + X + Y)
    a, c = a + (b - a) * u, c + (d - c) * u
    return a + (c - a) * v
end

---One octave, within -1 and 1.
---@param params {seed: integer, eased: boolean}
---@param octave integer from 1
---@param x number in lattice cells, as is z
---@return number
function noise.octave(params, octave, x, z)
    local column, row = floor(x), floor(z)
    local u, v = x - column, z - row
    if params.eased then
        u, v = ease(u), ease(v)
    end
    return (face(X * column + Y * row + SEED * (params.seed + octave - 1), u, v))
end
local octave_at = noise.octave

---@param params NoiseParams
---@param persistence number? in place of the parameters' own
---@return number
function noise.plane(params, x, z, persistence)
    local sum, weight, lacunarity = params.offset, params.scale, params.lacunarity
    x, z, persistence = x / params.spread.x, z / params.spread.y, persistence or params.persistence
    for octave = 1, params.octaves do
        local value = octave_at(params, octave, x, z)
        sum = sum + weight * (params.absolute and abs(value) or value)
        x, z, weight = x * lacunarity, z * lacunarity, weight * persistence
    end
    return sum
end

---@param params NoiseParams
---@return number
function noise.space(params, x, y, z)
    local sum, weight, lacunarity = params.offset, params.scale, params.lacunarity
    x, y, z = x / params.spread.x, y / params.spread.y, z / params.spread.z
    for octave = 0, params.octaves - 1 do
        local i, j, k = floor(x), floor(y), floor(z)
        local u, v, w = x - i, y - j, z - k
        if params.eased_3d then
            u, v, w = ease(u), ease(v), ease(w)
        end
        local corner = X * i + Y * j + Z * k + SEED * (params.seed + octave)
        local near = face(corner, u, v)
        local value = near + (face(corner + Z, u, v) - near) * w
        sum = sum + weight * (params.absolute and abs(value) or value)
        x, y, z = x * lacunarity, y * lacunarity, z * lacunarity
        weight = weight * params.persistence
    end
    return sum
end

---What a search along a column may count on.
---@param params NoiseParams
---@return number reach how far values stray from the offset
---@return number steepness how much they change from one node to the next above
function noise.bounds(params)
    local reach, steepness, weight = 0, 0, abs(params.scale)
    for octave = 0, params.octaves - 1 do
        reach = reach + weight
        steepness = steepness + 2 * weight * abs(params.lacunarity ^ octave / params.spread.y)
        weight = weight * abs(params.persistence)
    end
    return LIKELY_REACH * reach, LIKELY_STEEPNESS * steepness * (params.eased_3d and 1.5 or 1)
end

return noise
