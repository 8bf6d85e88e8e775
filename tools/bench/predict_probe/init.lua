-- Generates the mapchunks that predict_probe.json lists, and compares them with the prediction.

local far = core.get_modpath("tdl_far")
local import = dofile(far .. "/import.lua")(far)

local EDGE, ORIGIN, STRIDE = 80, -32, 4
-- Land is generated this far beyond the predicted heights.
local ABOVE, BELOW = 64, 24
local TOLERANCE, LEAST_CROWN_HEIGHT, TIMED_TILES = 2, 3, 16

local file = assert(io.open(core.get_worldpath() .. "/predict_probe.json"))
local chunks = core.parse_json(file:read("*a"))
file:close()

local totals = {
    columns = 0, near = 0, exact = 0, right_top = 0, right_wetness = 0, wrong_tops = {},
    real_share = 0, share = 0, real_crown = 0, crown = 0, share_error = 0, trunks = 0,
}
local column, habitat, sampler
local kinds = {}

local function kind_of(node)
    if (node.groups.leaves or 0) > 0 or (node.drawtype or ""):find("^allfaces") then
        return "leaves"
    elseif node.liquidtype == "source" then
        return "water"
    end
    return node.drawtype == "normal" and node.is_ground_content and not node.groups.tree
        and "ground" or node.name ~= "air" and "other" or nil
end

core.register_on_mods_loaded(function()
    local trees, folder, snapshot = import("forest/trees"), far .. "/predict"
    local baked = core.global_exists("tdl") and tdl.available
    folder, snapshot = baked and tdl.path or folder,
        baked and tdl.snapshot() or import("predict/world").take()
    local made = {dofile(folder .. "/column.lua")(folder).new(snapshot)}
    column, habitat = made[1], made[3]
    sampler = import("sampler").new(column, "air", import("forest/canopy").new(
        baked and trees.of_bake(tdl.decorations()) or trees.of_game(), habitat))
    for name, node in pairs(core.registered_nodes) do
        kinds[core.get_content_id(name)] = kind_of(node)
    end
    for _, biome in pairs(core.registered_biomes) do
        for _, key in ipairs({"node_top", "node_filler", "node_stone", "node_water_top"}) do
            local id = core.registered_nodes[biome[key]] and core.get_content_id(biome[key])
            if kinds[id] == "other" then
                kinds[id] = "ground"
            end
        end
    end
end)

local function each_column(x0, z0, visit)
    for z = z0 + STRIDE / 2, z0 + EDGE - 1, STRIDE do
        for x = x0 + STRIDE / 2, x0 + EDGE - 1, STRIDE do
            visit(x, z)
        end
    end
end

-- Returns the height of the ground, and the highest node of each other kind over it.
local function look_down(data, area, x, z)
    local highest = {}
    for y = area.MaxEdge.y, area.MinEdge.y, -1 do
        local kind = kinds[data[area:index(x, y, z)]]
        if kind == "ground" then
            return y, highest
        elseif kind then
            highest[kind] = highest[kind] or y
        end
    end
    return area.MinEdge.y, highest
end

local function add(key, amount)
    totals[key] = totals[key] + (amount == true and 1 or amount or 0)
end

local function compare(data, area, x, z)
    local function name_at(y)
        return core.get_name_from_content_id(data[area:index(x, math.min(y, area.MaxEdge.y), z)])
    end
    local real_y, over = look_down(data, area, x, z)
    local y, top, _, water_y = sampler.sample(x, z, STRIDE)
    local _, soil = habitat.here()
    -- At step 1, even the least floating rock is kept.
    local leaves, _, share, _, crown_y = sampler.crown(x, z, 1)
    if share == 0 then
        y, top, soil, water_y, leaves = crown_y, leaves, leaves, nil, nil
    end
    -- Snow lies on the ground, unless a plant catches it.
    local is_right = top == name_at(real_y) or top == name_at(real_y + 1)
        or soil == name_at(real_y) and (over.leaves or over.other) ~= nil
    add("columns", 1)
    add("near", math.abs(y - real_y) <= TOLERANCE)
    add("exact", y == real_y)
    add("right_top", is_right)
    add("right_wetness", (water_y ~= nil) == (over.water ~= nil))
    if not is_right and core.get_item_group(name_at(y), "tree") > 0 then
        add("trunks", 1)
    elseif not is_right then
        local pair = top .. " is " .. name_at(real_y)
        totals.wrong_tops[pair] = (totals.wrong_tops[pair] or 0) + 1
    end
    add("share", leaves and share / 255)
    add("crown", leaves and share / 255 * (crown_y - y))
    if over.leaves and over.leaves - real_y >= LEAST_CROWN_HEIGHT then
        add("real_share", 1)
        add("real_crown", over.leaves - real_y)
    end
end

-- Processor time for a tile of step 128, the horizon's, in milliseconds.
local function time_tiles(crown)
    local least = math.huge
    for _ = 1, 3 do
        local start = os.clock()
        for index = 0, TIMED_TILES - 1 do
            local survey = import("survey").new({sample = sampler.sample, crown = crown},
                import("square").of(7, index % 4 - 2, math.floor(index / 4) - 2))
            repeat until survey:advance()
            import("pack_tile").encode(survey)
        end
        least = math.min(least, os.clock() - start)
    end
    return least * 1000 / TIMED_TILES
end

local function visit_chunk(index)
    if not chunks[index] then
        totals.bare_tile_ms, totals.tile_ms = time_tiles(nil), time_tiles(sampler.crown)
        totals.faults = sampler.faults
        return core.log("action", "[probe] report " .. core.write_json(totals))
    end
    local x0, z0 = ORIGIN + EDGE * chunks[index][1], ORIGIN + EDGE * chunks[index][2]
    local low, high = vector.new(x0, math.huge, z0), vector.new(x0 + EDGE - 1, 0, z0 + EDGE - 1)
    each_column(x0, z0, function(x, z)
        local y = column(x, z)
        local cover_y = select(5, sampler.crown(x, z, 1))
        low.y, high.y = math.min(low.y, y - BELOW), math.max(high.y, (cover_y or y) + ABOVE)
    end)
    core.emerge_area(low, high, function(_, _, remaining)
        if remaining == 0 then
            core.after(0, function()
                local manip, surplus = VoxelManip(low, high), totals.share - totals.real_share
                local from, to = manip:get_emerged_area()
                local data, area = manip:get_data(), VoxelArea:new({MinEdge = from, MaxEdge = to})
                each_column(x0, z0, function(x, z) compare(data, area, x, z) end)
                add("share_error", math.abs(totals.share - totals.real_share - surplus))
                core.log("action", "[probe] compared a mapchunk")
                visit_chunk(index + 1)
            end)
        end
    end)
end

core.after(0, visit_chunk, 1)
