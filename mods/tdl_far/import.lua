-- Loads each of the mod's files once per Lua state; a mod has no `require`.
-- A file receives the loader and the mod's folder as its `...`.

---@param path string the mod's folder
---@return fun(name: string): table
return function(path)
    local loaded = {}
    local function import(name)
        if not loaded[name] then
            loaded[name] = assert(loadfile(path .. "/" .. name .. ".lua"))(import, path)
        end
        return loaded[name]
    end
    return import
end
