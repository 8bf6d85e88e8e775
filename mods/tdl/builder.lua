-- Fills boxes of nodes with land, ores and plants. It needs no engine.

local import = ...
local lands = import("land")
local ores = import("ores")
local strata = import("strata")
local survey = import("survey")

local builder = {}

---@param low table the lowest corner of what `data` holds
---@param high table the highest
---@return tdl.Box
function builder.box(minp, maxp, data, low, high)
    local y_stride = high.x - low.x + 1
    local z_stride = y_stride * (high.y - low.y + 1)
    local origin = 1 - low.x - low.y * y_stride - low.z * z_stride
    return {
        minp = minp, maxp = maxp, data = data, param2 = {}, y_stride = y_stride, is_solid = true,
        index = function(x, y, z) return origin + x + y * y_stride + z * z_stride end,
    }
end

local function place_plants(box, plot, ids)
    local data, plants, soft = box.data, plot.plants, {}
    for n = 1, #plants, 5 do
        local part, x, y, z = plants[n], plants[n + 1], plants[n + 2], plants[n + 3]
        local index = box.index(x, y, z)
        if y >= box.minp.y and y <= box.maxp.y
            and (data[index] == ids.air or part.forced or part.shades and soft[index]) then
            data[index], soft[index] = ids[part.name], not part.shades or nil
            box.param2[index] = plants[n + 4] ~= 0 and plants[n + 4] or nil
        end
    end
end

---@param game table `core`, or a stand-in with its registries and get_content_id
---@param snapshot table see tdl.snapshot
---@param decorations table[] from decorations.collect
function builder.new(game, snapshot, decorations)
    local land = lands.new(snapshot)
    local ids = setmetatable({}, {__index = function(known, name)
        known[name] = game.get_content_id(name)
        return known[name]
    end})
    for _, block in pairs(land.blocks.all) do
        block.id = ids[block.name]
    end
    local self = {
        land = land, decorations = decorations,
        ores = snapshot.settings.place_ores and ores.collect(game) or {},
    }
    self.surveyor = survey.new(land, self.decorations)
    local fill_column = strata.new(land, self.surveyor.hollows_in)
    local place_ores = ores.new(self.ores, land, game.get_content_id)

    ---@param box tdl.Box of whole mapblocks
    ---@param plot tdl.Plot under just that box
    function self.fill(box, plot)
        for z = plot.z0, plot.z1 do
            for x = plot.x0, plot.x1 do
                fill_column(box, plot, x, z)
            end
        end
        place_ores(box, plot)
        place_plants(box, plot, ids)
    end

    ---@return any[] content_ids from y_min up, without the game's ores and plants
    function self.column(x, z, y_min, y_max)
        local low, high, data = {x = x, y = y_min, z = z}, {x = x, y = y_max, z = z}, {}
        for index = 1, y_max - y_min + 1 do
            data[index] = ids.air
        end
        self.surveyor.refresh()
        fill_column(builder.box(low, high, data, low, high), self.surveyor.column(x, z), x, z)
        return data
    end

    return self
end

return builder
