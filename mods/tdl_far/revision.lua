-- Names the land that a built-in provider makes, so that stored tiles last exactly as long.

local _, path = ...

-- What turns a column into stored bytes; editing any of these makes a new revision.
local SHARED_CODE = {
    "forest/canopy", "grid", "pack_tile", "palette", "provider", "record", "sampler", "shell",
    "survey",
}

local revision = {}

local function read_code(name)
    local file = assert(io.open(path .. "/" .. name .. ".lua", "rb"))
    local text = file:read("*a")
    file:close()
    return text
end

---@param value any plain data
---@return string text the same for equal data, in whatever order a table is walked
function revision.digest(value)
    if type(value) ~= "table" then
        return type(value) == "string" and #value .. ":" .. value or tostring(value)
    end
    local entries = {}
    for key, item in pairs(value) do
        entries[#entries + 1] = revision.digest(key) .. "=" .. revision.digest(item)
    end
    table.sort(entries)
    return core.sha1(table.concat(entries, ","))
end

---@param data table plain data that decides the land
---@param code string[] the provider's own modules
---@return string revision 40 hex digits
function revision.of(data, code)
    local texts = {}
    for _, names in ipairs({SHARED_CODE, code}) do
        for _, name in ipairs(names) do
            texts[name] = read_code(name)
        end
    end
    return revision.digest({data, texts, core.settings:get("tdl_surface_revision") or ""})
end

return revision
