-- Tests that each mod's settingtypes.txt lists just the settings that it reads.
-- From the repository root: luajit tools/test/test-settings.lua

local check = dofile("tools/test/far_check.lua")

local function is_ours(name)
    return name:find("^goanna_") or name:find("^tdl_") or name:find("^launcher_")
end

local function output_of(command)
    local pipe, lines = assert(io.popen(command)), {}
    for line in pipe:lines() do
        lines[#lines + 1] = line
    end
    pipe:close()
    return lines
end

local function text_of(path)
    local file = io.open(path)
    local text = file and file:read("*a") or ""
    return text, file and file:close()
end

-- The mods that build names as they go. Each reads its settings through `get`, and returns them.
local readers = {}

function readers.tdl(get)
    return dofile("mods/tdl/settings.lua").read(get, error)
end

function readers.tdl_far(get)
    local settings = {get = function(_, name) return get(name) end}
    local state = setmetatable({core = {settings = settings}}, {__index = _G})
    return setfenv(assert(loadfile("mods/tdl_far/config.lua")), state)(function()
        return {write = function(_, message) error(message) end}
    end)
end

local function settings_read(mod)
    local names = {}
    if readers[mod] then
        readers[mod](function(name) names[name] = true end)
    end
    for _, path in ipairs(output_of("find mods/" .. mod .. " -name '*.lua'")) do
        for name in text_of(path):gmatch('settings:get[%w_]*%(%s*"([%w_.]+)"') do
            names[name] = is_ours(name)
        end
    end
    return names
end

local function defaults_declared(mod)
    local defaults = {}
    for line in text_of("mods/" .. mod .. "/settingtypes.txt"):gmatch("[^\n]+") do
        if not line:find("^[#[]") then
            local name, default = line:match("^([%w_.]+) %b() %a+ ?(%S*)")
            assert(name and not defaults[name], "malformed or repeated: " .. line)
            defaults[name] = default
        end
    end
    return defaults
end

local function assert_same(declared, own, key)
    if type(own) ~= "table" then
        return assert(declared == own, ("%s is %s, but declared %s"):format(key, own, declared))
    end
    for inner, value in pairs(own) do
        assert_same(declared[inner], value, inner)
    end
end

local mods = output_of("ls mods")
assert(#mods > 0, "run this from the repository root")

for _, mod in ipairs(mods) do
    check.test(mod .. " declares the settings that it reads, and no others", function()
        local read, defaults = settings_read(mod), defaults_declared(mod)
        for name in pairs(read) do
            assert(defaults[name], name .. " is not in settingtypes.txt")
        end
        for name in pairs(defaults) do
            assert(read[name], name .. " is never read")
        end
    end)
end

for mod, read in pairs(readers) do
    check.test(mod .. " has the defaults that it declares", function()
        local defaults = defaults_declared(mod)
        assert_same(read(function(name) return defaults[name] end), read(function() end))
    end)
end

check.finish()
