-- Describes everything that decides what the column function returns.

local import = ...
local json = import("json")

-- The modules behind the column function.
local function code_names(path)
    local import_afresh, modules = dofile(path .. "/import.lua")(path)
    local names = {"column"}
    import_afresh("land")
    import_afresh("habitat")
    for name in pairs(modules) do
        names[#names + 1] = name
    end
    table.sort(names)
    return names
end

---The bake's folder is left out, so a world that is moved keeps its identity.
---@param path string the mod's folder
---@param snapshot table
---@param manifest_text string
---@return string
return function(path, snapshot, manifest_text)
    local parts = {
        manifest_text, snapshot.seed, json.write(snapshot.settings), json.write(snapshot.palette),
        json.write(snapshot.rules),
    }
    for _, name in ipairs(code_names(path)) do
        local file = assert(io.open(("%s/%s.lua"):format(path, name), "rb"))
        parts[#parts + 1] = file:read("*a")
        file:close()
    end
    return table.concat(parts, "\n")
end
