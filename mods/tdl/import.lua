-- Module loading that works in every Lua state. A module gets `import` as its argument.

---@param folder string the mod's
---@return fun(name: string): any import
---@return table<string, any> modules those imported so far
return function(folder)
    local modules = {}
    local function import(name)
        if not modules[name] then
            modules[name] = assert(loadfile(("%s/%s.lua"):format(folder, name)))(import) or true
        end
        return modules[name]
    end
    return import, modules
end
