-- Describes everything that decides what the column function returns.

local CODE = {"bake", "column", "materials", "noise", "relief", "shaper", "terrain", "water"}

-- Unlike core.serialize, the same data always gives the same text.
local function canonical(value)
    if type(value) == "number" then
        return ("%.17g"):format(value)
    elseif type(value) ~= "table" then
        return ("%q"):format(tostring(value))
    end
    local entries = {}
    for key, item in pairs(value) do
        entries[#entries + 1] = canonical(key) .. "=" .. canonical(item)
    end
    table.sort(entries)
    return "{" .. table.concat(entries, ",") .. "}"
end

---The bake's folder is left out, so a world that is moved keeps its identity.
---@param path string the mod's folder
---@param snapshot table
---@param manifest_text string
---@return string
return function(path, snapshot, manifest_text)
    local parts = {
        manifest_text, snapshot.seed, canonical(snapshot.settings), canonical(snapshot.palette),
    }
    for _, name in ipairs(CODE) do
        local file = assert(io.open(("%s/%s.lua"):format(path, name), "rb"))
        parts[#parts + 1] = file:read("*a")
        file:close()
    end
    return table.concat(parts, "\n")
end
