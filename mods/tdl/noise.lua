-- Seeded noise in plain Lua. The engine's differs between versions and between Lua states.

local floor = math.floor
local band, bxor, rshift, tobit = bit.band, bit.bxor, bit.rshift, bit.tobit

-- Gradient noise repeats after this many cells. Callers turn and scale each layer
-- differently, so their sum does not.
local PERIOD = 64
local STRIDE = 2 * (PERIOD + 1)

local noise = {}

-- The multipliers are under 2^21, so that each product is exact in a double.
local function mix(value)
    value = tobit(bxor(value, rshift(value, 16)) * 1935269)
    value = tobit(bxor(value, rshift(value, 13)) * 1489643)
    return (bxor(value, rshift(value, 15)))
end

---A number in [0, 1) that depends only on the four integers given, the last three
---within ±2^20.
local function random(seed, a, b, c)
    local hash = tobit(seed + a * 1597334677 + b * 1103515245 + c * 1831565813)
    return rshift(mix(mix(hash)), 8) / 0x1000000
end
noise.random = random

---Folds text into 32 bits. World seeds come as text because they overflow a double.
---@param text string
---@return integer
function noise.seed_of(text)
    local hash = 0x5eed
    for index = 1, #text do
        hash = mix(tobit(hash + text:byte(index) * 40503))
    end
    return hash
end

local function ease(t)
    return t * t * (3 - 2 * t)
end

---Two-dimensional gradient noise: within -1 and 1, with a deviation of about 0.3.
---@param seed integer
---@return fun(x: number, z: number): number
function noise.plane(seed)
    local gradients = {}
    for row = 0, PERIOD do
        for column = 0, PERIOD do
            local angle = 2 * math.pi * random(seed, row % PERIOD, column % PERIOD, 0)
            gradients[#gradients + 1] = math.sqrt(2) * math.cos(angle)
            gradients[#gradients + 1] = math.sqrt(2) * math.sin(angle)
        end
    end
    return function(x, z)
        local column, row = floor(x), floor(z)
        local u, v = x - column, z - row
        local near = band(row, PERIOD - 1) * STRIDE + band(column, PERIOD - 1) * 2 + 1
        local far = near + STRIDE
        local a = gradients[near] * u + gradients[near + 1] * v
        local b = gradients[near + 2] * (u - 1) + gradients[near + 3] * v
        local c = gradients[far] * u + gradients[far + 1] * (v - 1)
        local d = gradients[far + 2] * (u - 1) + gradients[far + 3] * (v - 1)
        local weight = ease(u)
        a, c = a + (b - a) * weight, c + (d - c) * weight
        return a + (c - a) * ease(v)
    end
end

---Two-dimensional value noise within -1 and 1, distributed like one octave of the engine's.
function noise.value2(seed, x, z)
    local column, row = floor(x), floor(z)
    local a, b = random(seed, 0, row, column), random(seed, 0, row, column + 1)
    local c, d = random(seed, 0, row + 1, column), random(seed, 0, row + 1, column + 1)
    local weight = ease(x - column)
    a, c = a + (b - a) * weight, c + (d - c) * weight
    return 2 * (a + (c - a) * ease(z - row)) - 1
end

return noise
