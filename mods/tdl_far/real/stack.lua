-- What is known of a stack of mapblocks: a letter for each, from the lowest.
-- Also runs in async states.

local stack = {
    LOWEST = -16, HIGHEST = 255,
    ABSENT = "-", AIR = "a", FILLED = "f",
    -- Generated, and beneath all that shows.
    BURIED = "b",
}
stack.BLOCKS = stack.HIGHEST - stack.LOWEST + 1
stack.NOTHING = stack.ABSENT:rep(stack.BLOCKS)

---@param states string
---@param y integer a mapblock's
---@return string state
function stack.at(states, y)
    return states:sub(y - stack.LOWEST + 1, y - stack.LOWEST + 1)
end

---@param states string
---@param y integer
---@param state string
---@return string states
function stack.with(states, y, state)
    return states:sub(1, y - stack.LOWEST) .. state .. states:sub(y - stack.LOWEST + 2)
end

return stack
