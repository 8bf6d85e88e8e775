-- Named noises: two stacks of Perlin octaves, described by the files in noise/.

local import = ...
local noise = import("noise")
local program = import("rules/program")

local band, floor = bit.band, math.floor

local MAX_OCTAVES = 16
local SECOND_STACK = 1.0181268882
local PERIOD = 256
-- Towards the middles of a cube's edges.
local GRADIENTS = {
    {1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0}, {1, 0, 1}, {-1, 0, 1},
    {1, 0, -1}, {-1, 0, -1}, {0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1},
}

local function fade(t)
    return t * t * t * (t * (t * 6 - 15) + 10)
end

-- Returns one octave of Perlin's improved noise (SIGGRAPH 2002).
local function new_perlin(seed)
    local order, along_x, along_y, along_z = {}, {}, {}, {}
    for n = 0, PERIOD - 1 do
        local other = floor(noise.random(seed, n, 0, 11) * (n + 1))
        order[n] = order[other]
        order[other] = n
    end
    for n = 0, 2 * PERIOD - 1 do
        order[n] = order[n % PERIOD]
        along_x[n], along_y[n], along_z[n] = unpack(GRADIENTS[order[n] % #GRADIENTS + 1])
    end

    local function edge(at, u, v, w, weight)
        local low = along_x[at] * u + along_y[at] * v + along_z[at] * w
        local high = along_x[at + 1] * u + along_y[at + 1] * (v - 1) + along_z[at + 1] * w
        return low + (high - low) * weight
    end

    return function(x, y, z)
        local i, j, k = floor(x), floor(y), floor(z)
        local u, v, w = x - i, y - j, z - k
        i, j, k = band(i, PERIOD - 1), band(j, PERIOD - 1), band(k, PERIOD - 1)
        local west, east, rise, across = order[i] + k, order[i + 1] + k, fade(v), fade(u)
        local a = edge(order[west] + j, u, v, w, rise)
        local b = edge(order[west + 1] + j, u, v, w - 1, rise)
        a = a + (edge(order[east] + j, u - 1, v, w, rise) - a) * across
        b = b + (edge(order[east + 1] + j, u - 1, v, w - 1, rise) - b) * across
        return a + (b - a) * fade(w)
    end
end

local noises = {}

---The octaves of both stacks.
---@param file tdl.Cursor
---@return {frequency: number, weight: number}[]
function noises.octaves(file)
    local first, amplitudes = file:get("firstOctave"):integer(-32, 8), file:get("amplitudes")
    local items, octaves, lowest, highest = amplitudes:list(1), {}, nil, nil
    amplitudes:expect(#items <= MAX_OCTAVES, ("at most %d numbers"):format(MAX_OCTAVES))
    for index, item in ipairs(items) do
        if item:number() ~= 0 then
            lowest, highest = lowest or index, index
            local frequency = 2 ^ (first + index - 1)
            local weight = item.value * 2 ^ (#items - index) / (2 ^ #items - 1)
            octaves[#octaves + 1] = {frequency = frequency, weight = weight}
            octaves[#octaves + 1] = {frequency = frequency * SECOND_STACK, weight = weight}
        end
    end
    for _, octave in ipairs(octaves) do
        local span = highest - lowest + 1
        octave.weight = octave.weight * 5 * span / (3 * span + 3)
    end
    return octaves
end

---@param files table from source.open
---@param seed integer
---@param cave_scale number stretches the noises that ask for it
---@return fun(id: tdl.Cursor|string): fun(x: number, y: number, z: number): number
function noises.new(files, seed, cave_scale)
    local perlin, known, compiler = new_perlin(seed), {}, program.new("x, y, z")

    local function build(name, file)
        local scaled, salt = file:find("tdl:cave_scaled"), seed + noise.seed_of(name)
        local scale, terms = scaled and scaled:boolean() and cave_scale or 1, {"0"}
        for index, octave in ipairs(noises.octaves(file)) do
            local position = {}
            for n, axis in ipairs({"x", "y", "z"}) do
                position[n] = ("%s * %s + %s"):format(axis,
                    program.number(octave.frequency / scale),
                    program.number(PERIOD * noise.random(salt, index, n, 0)))
            end
            terms[index + 1] = program.number(octave.weight) .. " * "
                .. compiler.call(perlin, table.concat(position, ", "))
        end
        return compiler.compile(table.concat(terms, " + "), file)
    end

    return function(id)
        local wanted_by = type(id) == "table" and id or nil
        local name = wanted_by and id:id() or id
        known[name] = known[name] or build(name, files.get("noise/" .. name .. ".json", wanted_by))
        return known[name]
    end
end

return noises
