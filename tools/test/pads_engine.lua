-- As much of a Luanti server as tdl_pads uses. Time passes only when a test says so.

local Engine, vector, VoxelArea = dofile("tools/test/pads_map.lua")
local codec = dofile("tools/test/far_codec.lua")

local MOD_PATH = "mods/tdl_pads"

Engine.__index = Engine

local function serialize(value)
    if type(value) ~= "table" then
        return (type(value) == "number" and "%.17g" or type(value) == "string" and "%q" or "%s")
            :format(value)
    end
    local fields = {}
    for key, item in pairs(value) do
        fields[#fields + 1] = ("[%s]=%s"):format(serialize(key), serialize(item))
    end
    return "{" .. table.concat(fields, ",") .. "}"
end

local function deserialize(text)
    local chunk = loadstring("return " .. text)
    return chunk and chunk()
end

function Engine:open(path, mode)
    local files, at = self.world.files, 0
    if not files[path] or mode == "ab" and self.disk_full then
        return nil
    end
    return {
        close = function() return true end,
        seek = function(_, _, offset) at = offset return at end,
        read = function(_, what)
            return what == "*l" and files[path]:match("[^\n]*") or files[path]:sub(at + 1)
        end,
        write = function(_, text) files[path] = files[path] .. text return true end,
    }
end

function Engine:new_state(core)
    local state = setmetatable({core = core}, {__index = _G})
    state.vector, state.VoxelArea = vector, VoxelArea
    state._G, state.io = state, {open = function(...) return self:open(...) end}
    state.os = {time = os.time, remove = function(path) self.world.files[path] = nil end}
    state.table = setmetatable({copy = function(value) return deserialize(serialize(value)) end},
        {__index = table})
    function state.loadfile(path) return setfenv(assert(loadfile(path)), state) end
    function state.dofile(path) return state.loadfile(path)() end
    core.serialize, core.deserialize = serialize, deserialize
    return state
end

function Engine:fake_core()
    local storage = self.world.storage
    local core = setmetatable({sha1 = codec.sha1, encode_base64 = tostring}, {
        __index = function(_, name)
            local event = name:match("^register_(.*)")
            return event and function(...)
                self.registered[event] = self.registered[event] or {}
                table.insert(self.registered[event], (select(select("#", ...), ...)))
            end
        end,
    })
    local function set(_, key, value) storage[key] = value ~= "" and value or nil end
    function core.get_mod_storage()
        return {get_int = function(_, key) return storage[key] or 0 end, set_int = set,
            get_string = function(_, key) return storage[key] or "" end, set_string = set}
    end
    function core.safe_file_write(path, text)
        self.world.files[path] = not self.disk_full and text or self.world.files[path]
        return not self.disk_full
    end
    function core.mkdir() end
    function core.encode_png() return "" end
    function core.get_modpath() return MOD_PATH end
    function core.get_worldpath() return "world" end
    function core.get_us_time() return self.now end
    function core.global_exists(name) return rawget(self.globals, name) ~= nil end
    function core.log(level, text) table.insert(self.logged, level .. " " .. text) end
    function core.chat_send_player(_, text) table.insert(self.chat, text) end
    function core.add_particle(dot) table.insert(self.particles, dot.pos) end
    function core.check_player_privs(name) return name ~= "guest" end
    function core.get_connected_players() return {self.player} end
    function core.get_player_by_name() return self.player end
    self:add_map(core)
    return core
end

-- The shaper as a worker or a map generator thread gets it.
function Engine:new_remote_shaper()
    return self:new_state({}).dofile(self.shaper_source.script)(self.shaper_source.data)
end

-- `setup` may hold world (an earlier run's), no_bake, and other_mod(tdl_pads), run at load time.
function Engine.start(relief, setup)
    setup = setup or {}
    local self = setmetatable({
        relief = relief, now = 0, registered = {}, logged = {}, chat = {}, particles = {},
        told = {}, samples = 0, manips = 0, edits = 0,
        world = setup.world or {storage = {}, files = {}, chunks = {}, meta = {}},
    }, Engine)
    self.globals = self:new_state(self:fake_core())
    self.globals.tdl = self:fake_tdl(not setup.no_bake)
    self.globals.tdl_far = {
        surface_changed = function(minp, maxp) table.insert(self.told, {minp, maxp}) end,
        map_changed = function() end,
        sample_heights = function() return false end,
    }
    self.globals.dofile(MOD_PATH .. "/init.lua")
    self.pads = self.globals.tdl_pads
    if setup.other_mod then
        setup.other_mod(self.pads)
    end
    if self.shaper_source then
        self.shaper = self.globals.dofile(self.shaper_source.script)(self.shaper_source.data)
        self.mapgen_shaper = self:new_remote_shaper()
    end
    self:fire("on_mods_loaded")
    return self
end

function Engine:restart(relief)
    self:fire("on_shutdown")
    return Engine.start(relief or self.relief, {world = self.world})
end

function Engine:fire(event, ...)
    for _, fn in ipairs(self.registered[event] or {}) do
        fn(...)
    end
end

function Engine:run(steps)
    for _ = 1, steps do
        self.now = self.now + 90000
        self:fire("globalstep", 0.09)
    end
end

-- The one player, with their feet on top of the node at y.
function Engine:join(x, y, z, name)
    local meta, player = self.world.meta, {pos = vector.new(x, y + 0.5, z), control = {}}
    function player.get_pos() return vector.copy(player.pos) end
    function player.set_pos(_, pos) player.pos = pos end
    function player.get_player_name() return name or "ann" end
    function player.get_attach() return player.vehicle end
    function player.get_player_control() return player.control end
    function player.get_meta()
        return {get_string = function(_, key) return meta[key] or "" end,
            set_string = function(_, key, value) meta[key] = value end}
    end
    self.player = player
    self:fire("on_joinplayer", player)
    return player
end

function Engine:command(text, name)
    return self.registered.chatcommand[1].func(name or "ann", text)
end

return Engine
