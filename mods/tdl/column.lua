-- The column function, for any Lua state: it needs no engine.
--
--     local column, refresh = dofile(tdl.path .. "/column.lua")(tdl.path).new(tdl.snapshot())

---@alias tdl.Column fun(x: number, z: number, step: number?): number, string, number?, string, ...

---@param path string the mod's folder
return function(path)
    local lands = dofile(path .. "/import.lua")(path)("land")
    local module = {}

    ---@param snapshot table see tdl.snapshot
    ---@return tdl.Column column see tdl.column
    ---@return fun(): any refresh the shaper's; call it before each batch of columns
    function module.new(snapshot)
        local land = lands.new(snapshot)
        local ground = land.ground
        return function(x, z, step)
            local ground_y, top, water_y, water, side = ground(x, z, step)
            if water_y > ground_y then
                return ground_y, top.name, water_y, side.name, water.name, top.param2
            end
            return ground_y, top.name, nil, side.name, nil, top.param2
        end, land.terrain.refresh
    end

    return module
end
