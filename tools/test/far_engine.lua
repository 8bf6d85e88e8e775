-- As much of a Luanti server as tdl_far uses. Time passes only when a test says so.

local codec = dofile("tools/test/far_codec.lua")
local Map = dofile("tools/test/far_map.lua")

local MOD_PATH = "mods/tdl_far"
local PUBLIC = "goanna:v1"
local STEP_SECONDS = 0.09
local EVENTS = {
    "globalstep", "on_mods_loaded", "on_modchannel_message", "on_leaveplayer", "on_shutdown",
    "on_generated", "on_dignode", "on_placenode",
}

local Engine = {}
Engine.__index = Engine

local function fake_settings(values)
    local defaults = {enable_mod_channels = "false"}
    return {
        get = function(_, key) return values[key] or defaults[key] end,
        get_bool = function(_, key) return values[key] == "true" end,
        set_bool = function(_, key, value) values[key] = tostring(value) end,
        to_table = function() return values end,
    }
end

local function fake_storage(engine)
    local values = engine.storage
    return {
        contains = function(_, key) return values[key] ~= nil end,
        get_int = function(_, key) return tonumber(values[key]) or 0 end,
        set_int = function(_, key, value) values[key] = tostring(value) end,
        get_string = function(_, key)
            engine.storage_reads = engine.storage_reads + 1
            return values[key] or ""
        end,
        set_string = function(_, key, value)
            assert(not value:find("[%z\128-\255]"), "stored text must be ASCII")
            values[key] = value ~= "" and value or nil
        end,
    }
end

local function index_of(list, wanted)
    for i, value in ipairs(list) do
        if value == wanted then
            return i
        end
    end
    return -1
end

-- The world's folder is the table `files`, from path to content.
function Engine:add_files(state, core)
    local files = self.files
    function core.get_worldpath() return "world" end
    function core.mkdir() return true end
    function core.safe_file_write(path, text)
        files[path] = not self.disk_full and text or nil
        return not self.disk_full
    end
    function core.get_dir_list(folder, folders)
        local names = {}
        for path in pairs(files) do
            local name, slash = path:match("^" .. folder .. "/([^/]+)(/?)")
            if (slash == "/") == folders and index_of(names, name) < 0 then
                names[#names + 1] = name
            end
        end
        return names
    end
    function core.rmdir(folder)
        for path in pairs(files) do
            files[path] = path:sub(1, #folder) ~= folder and files[path] or nil
        end
    end
    state.io = {open = function(path, mode)
        if not path:find("^world/") then
            return io.open(path, mode)
        end
        return files[path] and {read = function() return files[path] end, close = function() end,
            seek = function() return #files[path] end}
    end}
    function state.os.remove(path) files[path] = nil end
end

-- A Lua state of its own: the mod's files see `core` and nothing of the test.
function Engine:new_state(core)
    local state = setmetatable({core = core}, {__index = _G})
    function state.loadfile(path)
        return setfenv(assert(loadfile(path)), state)
    end
    function state.dofile(path)
        return state.loadfile(path)()
    end
    for name, fn in pairs(codec) do
        core[name] = fn
    end
    core.registered_aliases = {mapgen_water_source = "t:water", old_grass = "t:grass"}
    Map.define_nodes(core)
    state.os = {time = function() return math.floor(self.now / 1e6) end}
    state.table = setmetatable({indexof = index_of}, {__index = table})
    self:add_files(state, core)
    function core.get_modpath() return MOD_PATH end
    function core.serialize(value) return value.text end
    function core.deserialize(text) return {text = text} end
    function core.get_us_time() return self.now end
    function core.global_exists(name) return rawget(state, name) ~= nil end
    function core.log(level, text) self.logged[#self.logged + 1] = level .. " " .. text end
    return state
end

-- What the mod sends on a private channel collects in `private[name]`.
function Engine:join_channel(name)
    self.joined[name], self.private[name] = true, self.private[name] or {}
    return {
        send_all = function(_, message)
            assert(#message <= 65535 and not message:find("%z"), "the channel cannot carry this")
            table.insert(name == PUBLIC and self.sent or self.private[name], message)
        end,
        leave = function() self.joined[name] = nil end,
    }
end

function Engine:fake_core()
    local core = {settings = fake_settings(self.settings)}
    function core.get_mod_storage() return fake_storage(self) end
    function core.get_player_by_name(name) return self.players[name] end
    function core.mod_channel_join(name) return self:join_channel(name) end
    function core.register_chatcommand(name, definition) self.commands[name] = definition end
    function core.register_privilege(name, definition) self.privileges[name] = definition end
    function core.check_player_privs(name, privilege) return self.holders[name] == privilege end
    function core.get_current_modname() return "other" end
    function core.chat_send_player(_, text) self.chat[#self.chat + 1] = text end
    for _, event in ipairs(EVENTS) do
        self:add_event(core, event)
    end
    self:add_async(core)
    self.map:attach(self, core)
    return core
end

local function copy(value)
    assert(type(value) ~= "function", "a function cannot reach another Lua state")
    if type(value) ~= "table" then
        return value
    end
    local result = {}
    for key, item in pairs(value) do
        result[key] = copy(item)
    end
    return Map.is_manip(value) and setmetatable(result, getmetatable(value)) or result
end

-- Jobs run in a state of their own, without upvalues, and answer after the next globalstep.
function Engine:add_async(core)
    self.worker = self:new_state({})
    function core.register_async_dofile(path) self.worker.dofile(path) end
    function core.after(_, fn) table.insert(self.deferred, fn) end
    function core.handle_async(fn, callback, ...)
        local job, arguments = setfenv(loadstring(string.dump(fn)), self.worker), copy({...})
        table.insert(self.deferred, function() callback(unpack(copy({job(unpack(arguments))}))) end)
    end
end

function Engine:add_event(core, event)
    self.callbacks[event] = {}
    core["register_" .. event] = function(fn) table.insert(self.callbacks[event], fn) end
end

-- Starts a server. `setup` may hold settings, storage, files and map (an earlier run's), tdl,
-- old (for a 5.6 engine), and other_mod(globals), which runs after tdl_far has loaded.
function Engine.start(setup)
    local self = setmetatable({
        now = 0, settings = {}, storage = setup.storage or {}, storage_reads = 0,
        players = {}, callbacks = {}, sent = {}, logged = {}, deferred = {},
        joined = {}, private = {}, commands = {}, chat = {}, files = setup.files or {},
        map = setup.map or Map.new(), privileges = {}, holders = {},
    }, Engine)
    for key, value in pairs(setup.settings or {}) do
        self.settings[key] = tostring(value)
    end
    self.globals = self:new_state(self:fake_core())
    if not setup.old then
        self:add_event(self.globals.core, "on_mapblocks_changed")
    end
    self.globals.tdl = setup.tdl
    self.globals.dofile(MOD_PATH .. "/init.lua")
    if setup.other_mod then
        setup.other_mod(self.globals)
    end
    self:fire("on_mods_loaded")
    return self
end

function Engine:fire(event, ...)
    for _, fn in ipairs(self.callbacks[event] or {}) do
        fn(...)
    end
end

-- Joins or moves a player.
function Engine:place(name, x, y, z)
    self.players[name] = {
        get_pos = function() return {x = x, y = y, z = z} end,
        get_player_name = function() return name end,
    }
end

function Engine:leave(name)
    self:fire("on_leaveplayer", self.players[name])
    self.players[name] = nil
end

function Engine:say(name, message, channel)
    self:fire("on_modchannel_message", channel or PUBLIC, name, message)
end

-- Runs server steps and returns all that was sent since the last call.
function Engine:run(steps, seconds)
    for _ = 1, steps do
        self.now = self.now + (seconds or STEP_SECONDS) * 1e6
        local due = self.deferred
        self.deferred = {}
        self:fire("globalstep", seconds or STEP_SECONDS)
        for _, fn in ipairs(due) do
            fn()
        end
    end
    local sent = self.sent
    self.sent = {}
    return sent
end

-- Says hello and returns the options, as a table and as sent.
function Engine:hello()
    self:say("ann", "hello")
    local text, options = self:run(3)[1], {}
    for key, value in text:gmatch("([^\n=]+)=([^\n]*)") do
        options[key] = value
    end
    return options, text
end

return Engine
