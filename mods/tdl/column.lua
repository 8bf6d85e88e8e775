-- The column function, for any Lua state: it needs no engine.
--
--     local column = dofile(tdl.path .. "/column.lua")(tdl.path).new(tdl.snapshot())

---@alias tdl.Column fun(x: number, z: number): number, string, number?, string, string?, number

---@param path string the mod's folder
return function(path)
    local terrain = assert(loadfile(path .. "/terrain.lua"))(path)
    local module = {}

    ---@param snapshot table see tdl.snapshot
    ---@return tdl.Column column see tdl.column
    ---@return fun() refresh call it before each batch of columns
    function module.new(snapshot)
        local land = terrain.new(snapshot)
        local sample = land.sample
        return function(x, z, step)
            local ground_y, surface, water_y, water = sample(x, z, step)
            if water_y > ground_y then
                return ground_y, surface.top, water_y, surface.side, water, 0
            end
            return ground_y, surface.top, nil, surface.side, nil, 0
        end, land.refresh
    end

    return module
end
