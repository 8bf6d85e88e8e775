-- The column function, for any Lua state: it needs no engine.
--
--     local column, refresh = dofile(tdl.path .. "/column.lua")(tdl.path).new(tdl.snapshot())

---@alias tdl.Column fun(x: number, z: number, step: number?): number, string, number?, string, ...

---@param path string the mod's folder
return function(path)
    local import = dofile(path .. "/import.lua")(path)
    local module = {}

    ---@param snapshot table see tdl.snapshot
    ---@return tdl.Column column see tdl.column
    ---@return fun(): any refresh the shaper's; call it before each batch of columns
    ---@return table habitat what grows on the column sampled last
    function module.new(snapshot)
        local land = import("land").new(snapshot)
        local ground, last = land.ground, {}
        return function(x, z, step)
            local ground_y, top, water_y, water, side = ground(x, z, step)
            last.x, last.z, last.soil = x, z, water_y <= ground_y and top.name
            if water_y > ground_y then
                return ground_y, top.name, water_y, side.name, water.name, top.param2
            end
            return ground_y, top.name, nil, side.name, nil, top.param2
        end, land.terrain.refresh, import("habitat")(land, last)
    end

    return module
end
