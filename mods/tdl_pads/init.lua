-- Terrain pads: level ground under buildings, seen from any distance. See doc/pads.md.

local path = core.get_modpath("tdl_pads")
local mod = dofile(path .. "/modules.lua")(path)

tdl_pads = {
    ---Whether this world has a bake. If not, the functions below refuse everything.
    available = tdl.available,
}

local NO_BAKE = "pads need a world that tdl generates from a bake"

local function registrar(kind)
    return function(definition)
        if not tdl.available then
            return nil, NO_BAKE
        end
        return mod.registry.register(kind, definition)
    end
end

---@alias Registrar fun(definition: table): Record?, string?, boolean? returns the record; or nil,
---a reason, and true if the record is kept and waits for the bake

---Takes {id, x, z, half_x, half_z, yaw, apron, height_offset, enabled, owner}.
---The record's `y` is the platform's top node.
---@type Registrar
tdl_pads.register = registrar("pad")

---Takes {id, x, z, half_x, half_z, yaw, depth, enabled, owner}. The record's `y` is the floor.
---@type Registrar
tdl_pads.register_notch = registrar("notch")

---Takes {id, points, half_width, max_grade, enabled, owner}.
---@type Registrar
tdl_pads.register_route = registrar("route")

---Levels a pad to fit a schematic, and places that once the ground is ready. Takes {id, x, z,
---schematic, rotation, replacements, force, snap, y, apron, height_offset, owner, on_placed}.
---@type Registrar
function tdl_pads.place_schematic(order)
    if not tdl.available then
        return nil, NO_BAKE
    end
    return mod.buildings.place(order)
end

---Removes a pad, a notch or a route, and gives the relief back.
---@param id string
---@param player_name string? whose rights count in protected areas; by default the owner's
---@return boolean removed, string? reason
function tdl_pads.remove(id, player_name)
    if not tdl.available then
        return false, NO_BAKE
    end
    return mod.registry.remove(id, player_name)
end

---@param id string
---@return Record? copy
function tdl_pads.get(id)
    return tdl.available and mod.registry.get(id) or nil
end

---@return Record[] copies of every kind, in the order of their ids
function tdl_pads.list()
    local records = {}
    for i, id in ipairs(tdl.available and mod.registry.ids() or {}) do
        records[i] = mod.registry.get(id)
    end
    return records
end

if not tdl.available then
    return
end

mod.PRIVILEGE = "pads"
mod.storage = core.get_mod_storage()
mod.folder = core.get_worldpath() .. "/tdl_pads"
mod.journal_path = mod.folder .. "/published"
core.mkdir(mod.folder)

function mod.log(level, message)
    core.log(level, "[tdl_pads] " .. message)
end

function mod.map_changed(minp, maxp)
    if not core.register_on_mapblocks_changed then
        mod.patch.reveal(minp, maxp)
    end
    return core.global_exists("tdl_far") and tdl_far.map_changed(minp, maxp)
end

---For shaper.lua alone.
tdl_pads.live_field = mod.registry.live_field
tdl.set_shaper({script = path .. "/shaper.lua", data = {path = path, journal = mod.journal_path}})

mod.commands.register()
mod.marker.register()
mod.nodes.watch()
mod.players.watch()
core.register_on_mods_loaded(mod.registry.start)
core.register_on_generated(mod.jobs.on_generated)

local buildings = mod.buildings
core.register_globalstep(function(dtime)
    mod.jobs.step()
    mod.players.step()
    buildings.step()
    mod.marker.step(dtime)
end)
