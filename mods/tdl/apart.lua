-- Keeps LuaJIT from copying a large function into the trace of every caller.
--
-- A trace follows one path through all the calls in a loop. Where a hot loop now and then
-- takes a long detour, such as filling a cache, the paths multiply until the compiler throws
-- all away and starts again. The functions that lead to a detour are therefore left to the
-- interpreter, and what they call is compiled once, by itself.

local apart = {}

---Gives the compiler room for all the generator's traces, beside those of other mods.
function apart.make_room()
    if jit and jit.opt then
        jit.opt.start("maxtrace=8000", "maxmcode=16384", "maxside=1000", "maxrecord=8000",
            "maxirconst=2000")
    end
end

---Has the interpreter run this function, and every other made from the same source lines.
---@generic F: function
---@param steering F
---@return F
function apart.interpreted(steering)
    if jit then
        jit.off(steering)
    end
    return steering
end

---Returns a function that calls `detour`, and that no trace passes through.
function apart.call(detour)
    return apart.interpreted(function(x, y, z) return (detour(x, y, z)) end)
end

return apart
