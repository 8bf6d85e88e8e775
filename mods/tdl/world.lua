-- Decides whether a world may be generated from its bake, and sets its map generator up.

local import = ...
local noise = import("noise")

-- An SQLite map without blocks is three pages at most.
local EMPTY_MAP_BYTES = 3 * 4096
local MAX_SEED = "18446744073709551615"

local function file_size(name)
    local file = io.open(name, "rb")
    if not file then
        return nil
    end
    local size = file:seek("end")
    file:close()
    return size
end

-- The engine writes map_meta.txt before mods load, so that file says nothing of a world's age.
local function has_been_played(folder)
    return file_size(folder .. "/env_meta.txt") ~= nil
        or (file_size(folder .. "/map.sqlite") or 0) > EMPTY_MAP_BYTES
end

local function is_saved_unchanged(seed)
    local fits = #seed < #MAX_SEED or #seed == #MAX_SEED and seed <= MAX_SEED
    return seed == "0" or fits and seed:match("^[1-9]%d*$") ~= nil
end

-- After mods load, the engine replaces an empty or worded seed by a number and saves that.
-- Choosing the number here gives the first run the same land as every later one.
local function settle_seed(engine)
    local seed = engine.get_mapgen_setting("seed") or ""
    if not is_saved_unchanged(seed) then
        local words = seed ~= "" and seed or ("%d %f"):format(os.time(), os.clock())
        seed = ("%.0f"):format(noise.seed_of(words) % 2 ^ 32)
        engine.set_mapgen_setting("seed", seed, true)
    end
    return seed
end

local world = {has_been_played = has_been_played}

---Switches a new world to the singlenode generator. Leaves another generator's world alone.
---@param engine table `core`
---@return string? seed the world's, in decimal
---@return string? problem
function world.claim(engine)
    local generator = engine.get_mapgen_setting("mg_name")
    if generator ~= "singlenode" and has_been_played(engine.get_worldpath()) then
        return nil, ("the bake is not used, because the %s generator made this world; "
            .. "put the bake in a new world"):format(generator)
    end
    engine.set_mapgen_setting("mg_name", "singlenode", true)
    engine.set_mapgen_setting("mcl_singlenode_mapgen", "false", true)
    -- Chunks in the sky are left as singlenode makes them.
    engine.register_alias("mapgen_singlenode", "air")
    return settle_seed(engine)
end

return world
