-- The world's record of the generator, settings and rules that made it. New land follows the
-- record, so that it meets the old whatever has been upgraded or reconfigured since.

local import = ...
local json = import("json")
local settings = import("settings")
local source = import("rules/source")

local MAX_RECORD_BYTES = 16 * 1024 * 1024

local record = {
    FILE = "tdl_generator.json",
    -- A change to the code that moves any node needs a new version, and must leave the worlds
    -- of earlier versions as they were. The tests hold a fingerprint of each.
    VERSION = 1,
}

local function read_settings(cursor)
    return settings.read(function(name)
        local value = cursor:get(name:sub(#"tdl_" + 1)).value
        return value ~= nil and (type(value) == "string" and value or json.write(value)) or nil
    end, function(problem) cursor:fail("%s", problem:match("^[^;]*")) end)
end

---Raises an error for a record that is damaged or too new.
---@param world string its folder
---@return {path: string, settings: table, rules: table<string, string|false>}?
function record.load(world)
    local path = world .. "/" .. record.FILE
    local text = import("snapshot").read_file(path, MAX_RECORD_BYTES)
    if not text then
        return nil
    end
    local file = source.parse(text, path)
    local version = file:get("version")
    if version:integer(1, 2 ^ 30) > record.VERSION then
        version:fail("generator %d made this world, but this is generator %d; upgrade the mod tdl",
            version.value, record.VERSION)
    end
    local rules = {}
    for _, name in ipairs(file:get("rules"):keys()) do
        local entry = file:get("rules"):get(name)
        rules[name] = entry.value and entry:string()
    end
    return {path = path, settings = read_settings(file:get("settings")), rules = rules}
end

---@param world string its folder
---@param snapshot table
---@param write fun(path: string, text: string): boolean must replace the file in one step
function record.save(world, snapshot, write)
    local path, kept = world .. "/" .. record.FILE, {}
    for name, value in pairs(snapshot.settings) do
        kept[name] = value
    end
    kept.surface_revision = nil
    local text = json.write({version = record.VERSION, settings = kept, rules = snapshot.rules})
        .. "\n"
    if text ~= import("snapshot").read_file(path, MAX_RECORD_BYTES) and not write(path, text) then
        error("cannot write " .. path, 0)
    end
end

return record
