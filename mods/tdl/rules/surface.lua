-- Compiles a surface rule to one function of a node of solid rock.

local import = ...
local conditions = import("rules/conditions")
local noise = import("noise")
local program = import("rules/program")
local surface_column = import("rules/surface_column")

local floor = math.floor

local BANDS = 192
-- Seams of these lie in plain terracotta, each up to this thick.
local SEAMS = {
    {"orange", 4}, {"orange", 2}, {"red", 4}, {"yellow", 3}, {"brown", 3}, {"white", 2},
    {"light_gray", 1}, {"red", 2},
}
-- The blocks that stand for a node of the game's biome, and their keys in it.
local BIOME_BLOCKS = {
    ["tdl:biome_top"] = "top", ["tdl:biome_filler"] = "filler", ["tdl:biome_subsoil"] = "subsoil",
    ["tdl:biome_stone"] = "stone", ["tdl:biome_riverbed"] = "riverbed",
}

local rules = {}

function rules.block(node, compiler)
    local state = node:get("result_state")
    local key = BIOME_BLOCKS[state:get("Name"):string()]
    return key and ("%s.biome.%s"):format(compiler.bind(compiler.column), key)
        or compiler.bind(compiler.world.blocks.read(state))
end

function rules.sequence(node, compiler)
    local choices = {}
    for index, item in ipairs(node:get("sequence"):list()) do
        choices[index] = compiler.rule(item)
    end
    return #choices == 0 and "false" or "(" .. table.concat(choices, " or ") .. ")"
end

function rules.condition(node, compiler)
    return ("(%s and %s)"):format(
        compiler.condition(node:get("if_true")), compiler.rule(node:get("then_run")))
end

local function new_bands(world)
    local bands = {}
    local function draw(count)
        return 1 + floor(count * noise.random(world.seed, #bands, count, 23))
    end
    local function lay(role, thickness)
        for _ = 1, thickness do
            bands[#bands + 1] = world.blocks.role(role)
        end
    end
    while #bands < BANDS do
        local seam = SEAMS[draw(#SEAMS)]
        lay(seam[1] .. "_terracotta", draw(seam[2]))
        lay("terracotta", draw(5) - 1)
    end
    return bands
end

function rules.bandlands(_, compiler)
    local bands = new_bands(compiler.world)
    return compiler.call(function(y, offset)
        return bands[(y + floor(4 * offset + 0.5)) % BANDS + 1]
    end, compiler.call(compiler.column.only_at, "y") .. ", "
        .. compiler.column_noise("clay_bands_offset"))
end

local surface = {}

---@class tdl.Surface
---@field column table from rules/surface_column.lua; enter a column before calling `block_at`
---@field block_at fun(x, y, z, above, below, water): tdl.Block|false|nil `above` and `below`
---count the solid nodes from each end of their run; `water` is the y just over the water above
---@field reach integer no stone_depth condition holds for a greater count

---@param world table see land.lua
---@param root tdl.Cursor
---@return tdl.Surface
function surface.compile(world, root)
    local compiler, column = program.new("x, y, z, above, below, water"), surface_column.new(world)
    local column_noises = {}
    compiler.world, compiler.column, compiler.reach = world, column, 1
    compiler.MAX_SURFACE_DEPTH = surface_column.MAX_SURFACE_DEPTH
    compiler.surface_depth = compiler.call(column.surface_depth, "")

    function compiler.per_column(compute)
        return compiler.call(column.once(compute), "")
    end

    function compiler.column_noise(id)
        local sample = world.noise(id)
        column_noises[sample] = column_noises[sample]
            or compiler.per_column(function(x, z) return (sample(x, 0, z)) end)
        return column_noises[sample]
    end

    function compiler.condition(cursor)
        compiler.count(cursor)
        return cursor:get("type"):choose(conditions)(cursor, compiler)
    end

    function compiler.rule(cursor)
        compiler.count(cursor)
        if type(cursor.value) ~= "string" then
            return cursor:get("type"):choose(rules)(cursor, compiler)
        end
        return compiler.call(compiler.share(cursor, function()
            local file = world.files.follow("surface_rule", cursor)
            return compiler.compile(compiler.rule(file), file)
        end))
    end

    local block_at = compiler.compile(compiler.rule(root), root)
    return {column = column, block_at = block_at, reach = compiler.reach}
end

return surface
