-- Baked terrain: finds the world's bake and offers its land to the generator and other mods.

local path = core.get_modpath("tdl")
local import = dofile(path .. "/import.lua")(path)

tdl = {
    ---The mod's folder.
    path = path,
    ---Whether this world is generated from a bake. If not, the log says why, and the
    ---functions below do not exist.
    available = false,
}

local function logger(level)
    return function(message) core.log(level, "[tdl] " .. message) end
end
local warn, fail = logger("warning"), logger("error")

local folder = core.get_worldpath() .. "/terrain_diffusion"
local manifests = import("manifest")
local manifest, manifest_text = manifests.load(folder, core.parse_json)
if not manifest then
    -- Only a singlenode world is left without land.
    local report = core.get_mapgen_setting("mg_name") == "singlenode" and fail or warn
    report(manifest_text)
    return
elseif manifests.inspect(folder, manifest, fail) == 0 then
    fail(("the bake in %s has no usable tile; bake it again"):format(folder))
    return
end

local seed, problem = import("world").claim(core)
if not seed then
    fail(problem)
    return
end

local settings = import("settings").read(function(name) return core.settings:get(name) end, warn)
local columns = dofile(path .. "/column.lua")(path)
local snapshot, identity, column, shaper

tdl.available = true

---Names the one script that may reshape the ground. Call it while mods load.
---@param source {script: string, data: any}
function tdl.set_shaper(source)
    assert(type(source) == "table" and type(source.script) == "string",
        "tdl.set_shaper needs {script = path, data = plain data}")
    assert(not snapshot, "tdl.set_shaper must be called while mods load")
    assert(not shaper, "tdl.set_shaper: another mod has set a shaper already")
    shaper = {script = source.script, data = source.data}
end

local function take_snapshot()
    local records, world = import("record"), core.get_worldpath()
    local mods = {}
    for index, name in ipairs(core.get_modnames()) do
        mods[index] = core.get_modpath(name)
    end
    local record = import("world").has_been_played(world) and records.load(world) or nil
    local taken = import("snapshot").take(core, {
        settings = settings, seed = seed, manifest = manifest, folder = folder, shaper = shaper,
    }, import("snapshot").rule_folders(path, mods, world), record, warn)
    records.save(world, taken, core.safe_file_write)
    return taken
end

---The plain data that column.lua needs. Call it once all mods have loaded; do not change it.
---@return table snapshot settings, seed, manifest, folder, rules, palette and shaper
function tdl.snapshot()
    if not snapshot then
        -- The rule compiler's stack would bury the message.
        local ok, result = pcall(take_snapshot)
        snapshot = ok and result or error("[tdl] " .. tostring(result), 0)
    end
    return snapshot
end

---Text that changes whenever tdl.column may, unless only tile files were replaced.
---@return string
function tdl.identity()
    identity = identity or import("identity")(path, tdl.snapshot(), manifest_text)
    return identity
end

---The land at one column, as the generator makes it, plants and cave mouths aside.
---@param x integer
---@param z integer
---@param step integer? nodes to the next sample, for the shaper
---@return integer ground_y the topmost ground node
---@return string top that node's name
---@return integer? water_y the topmost water node, if water covers the ground
---@return string side the node that a hillside here shows
---@return string? water
---@return integer top_param2
function tdl.column(x, z, step)
    column = column or columns.new(tdl.snapshot())
    return column(x, z, step)
end

-- A flaw in the rules stops the server now, before any land is made wrongly.
core.register_on_mods_loaded(tdl.snapshot)
import("mapgen")
import("clouds")
