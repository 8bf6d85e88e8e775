-- Grows a typical specimen of an L-system tree, leaves only.

local MAX_SYMBOLS, MAX_ITERATIONS = 20000, 16
local RULES = {
    A = "rules_a", B = "rules_b", C = "rules_c", D = "rules_d",
    a = "rules_a", b = "rules_b", c = "rules_c", d = "rules_d",
}
-- The two of the turtle's axes that each symbol turns, the first towards the second.
-- Axis 1 is its heading.
local TURNS = {
    ["+"] = {1, 2}, ["-"] = {2, 1}, ["&"] = {3, 1}, ["^"] = {1, 3}, ["*"] = {2, 3}, ["/"] = {3, 2},
}
local MOVES = {F = true, f = true, G = true, T = true, R = true}

-- Rules that the engine applies more often than not are always applied.
local function expand(tree)
    local text, rules = tree.axiom or "", {}
    for symbol, key in pairs(RULES) do
        rules[symbol] = tree[key] or ""
    end
    local iterations = (tree.iterations or 2) - math.floor((tree.random_level or 0) / 2)
    for _ = 1, math.min(MAX_ITERATIONS, math.max(2, iterations)) do
        local longer = text:gsub("[A-Da-d]", rules)
        if #longer > MAX_SYMBOLS then
            break
        end
        text = longer
    end
    return text:sub(1, MAX_SYMBOLS)
end

local function mixed(a, weight_a, b, weight_b)
    return {
        x = a.x * weight_a + b.x * weight_b, y = a.y * weight_a + b.y * weight_b,
        z = a.z * weight_a + b.z * weight_b,
    }
end

local function add_leaves(shape, name, at, radius)
    local x, y, z = math.floor(at.x + 0.5), math.floor(at.y + 0.5), math.floor(at.z + 0.5)
    for dx = -radius, radius do
        for dz = -radius, radius do
            -- A branch's tuft is two layers of a chequered square.
            for dy = -radius / 2, radius / 2, 2 do
                if radius == 0 or (dx + dz) % 2 == 1 then
                    shape[#shape + 1] =
                        {name = name, x = x + dx, y = y + dy, z = z + dz, chance = 1}
                end
            end
        end
    end
end

---@param tree table an L-system definition
---@param leaves string? its leaves' registered name
---@return Shape
return function(tree, leaves)
    local cos, sin = math.cos(math.rad(tree.angle or 0)), math.sin(math.rad(tree.angle or 0))
    local turtle = {{x = 0, y = 1, z = 0}, {x = -1, y = 0, z = 0}, {x = 0, y = 0, z = 1},
        at = {x = 0, y = 0, z = 0}}
    local shape, forks = {}, {}
    for symbol in expand(tree):gmatch(".") do
        if symbol == "f" or symbol == "F" and forks[1] then
            add_leaves(shape, leaves, turtle.at, symbol == "f" and 0 or 2)
        end
        if MOVES[symbol] then
            turtle.at = mixed(turtle.at, 1, turtle[1], 1)
        elseif TURNS[symbol] then
            local from, to = unpack(TURNS[symbol])
            turtle[from], turtle[to] = mixed(turtle[from], cos, turtle[to], sin),
                mixed(turtle[to], cos, turtle[from], -sin)
        elseif symbol == "[" then
            forks[#forks + 1] = {turtle[1], turtle[2], turtle[3], at = turtle.at}
        elseif symbol == "]" then
            turtle = table.remove(forks) or turtle
        end
    end
    return shape
end
