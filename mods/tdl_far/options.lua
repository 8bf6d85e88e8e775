-- Answers `hello` with the options, which carry the grant.

local import = ...
local channel = import("channel")
local config = import("config")
local grant = import("grant")
local log = import("log")
local provider = import("provider")

local SETTING_PATTERN = "^goanna_(.+)$"
local MAX_LINE_BYTES = 1024
-- An answer is a broadcast, so one serves every hello since the last.
local ANSWER_INTERVAL_US = 200e3

local options = {verb = "hello"}
local announced = {}
local answer_owed = false
local answered_at = -math.huge

local function fits_a_line(key, value)
    return key:find("^[%w_.:-]+$") and not value:find("[%z\r\n]")
        and #key + #value < MAX_LINE_BYTES
end

local function add_capabilities(values)
    local current = provider.current()
    if current then
        values.far_provider_distance = tostring(config.provider_distance)
    end
    if not config.far_rendering then
        return
    end
    values.far_summaries = "true"
    values.real_map = config.real_map.enabled and config.packs.enabled and "1" or nil
    if current and current.revision and config.tiles.enabled then
        values.surface_tiles = "1"
        values.surface_revision = current.revision
        values.surface_pack = config.packs.enabled and "1" or nil
    elseif not current and config.packs.enabled then
        values.summary_pack = "1"
        values.explored_pack = provider.of_packs() and provider.of_packs().revision
    end
end

local function add_settings(values)
    for name, value in pairs(core.settings:to_table()) do
        local key = name:match(SETTING_PATTERN)
        if key and type(value) == "string" and fits_a_line(key, value) then
            values[key] = value
        end
    end
end

local function compose()
    local values = {}
    for key, value in pairs(announced) do
        values[key] = value
    end
    add_capabilities(values)
    add_settings(values)
    grant.announce(values)

    local lines = {}
    for key in pairs(values) do
        lines[#lines + 1] = key
    end
    table.sort(lines)
    for i, key in ipairs(lines) do
        lines[i] = key .. "=" .. values[key]
    end
    return table.concat(lines, "\n")
end

---Adds an option to later answers. A `goanna_<key>` setting overrides it.
---@param key string letters, digits and `_.:-`
---@param value any sent as `tostring(value)`, which must be one line
---@return boolean accepted
function options.announce(key, value)
    value = tostring(value)
    if type(key) ~= "string" or not fits_a_line(key, value) then
        log.fault("goanna_announce", ("option %q needs a plain key and one line of under %d bytes")
            :format(tostring(key), MAX_LINE_BYTES))
        return false
    end
    announced[key] = value
    return true
end

function options.step()
    local now = core.get_us_time()
    if answer_owed and now - answered_at >= ANSWER_INTERVAL_US then
        answer_owed, answered_at = false, now
        channel.send(compose())
    end
end

function options.request(_, message)
    if message == options.verb then
        answer_owed = true
        options.step()
    end
end

return options
