-- Loads the shaper that a mod named with tdl.set_shaper, in whichever Lua state this is.

---@class tdl.Shaper
---@field shape fun(x: integer, z: integer, natural_y: integer, step: integer): number?, string?
---@field refresh fun(): any returns a revision, which changes whenever `shape` may

local shaper = {
    -- Ground of these kinds is dry and bare.
    CLEARED = {platform = true, road = true, shaft = true},
}

---@param source {script: string, data: any}?
---@return tdl.Shaper?
function shaper.load(source)
    if not source then
        return nil
    end
    local loaded = dofile(source.script)(source.data)
    assert(type(loaded) == "table" and type(loaded.shape) == "function",
        source.script .. " must return a function that returns a table with `shape`")
    return {shape = loaded.shape, refresh = loaded.refresh or function() return 0 end}
end

return shaper
