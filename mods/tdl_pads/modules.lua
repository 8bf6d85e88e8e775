-- A table of the mod's files, each loaded when first indexed. A file receives it as its `...`.

---@param path string the mod's folder
---@return table
return function(path)
    return setmetatable({path = path}, {
        __index = function(modules, name)
            modules[name] = assert(loadfile(("%s/%s.lua"):format(path, name)))(modules)
            return modules[name]
        end,
    })
end
