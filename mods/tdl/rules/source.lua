-- Reads rule files through cursors, which check each value and know where it stands.

local import = ...
local json = import("json")

local MAX_NUMBER = 1e9

---@class tdl.Cursor
---@field value any
local Cursor = {}
Cursor.__index = Cursor

local function new_cursor(value, file, path)
    return setmetatable({value = value, file = file, path = path}, Cursor)
end

---Raises an error that names the file and the path in it.
function Cursor:fail(problem, ...)
    error(("%s: %s: %s"):format(self.file, self.path, problem:format(...)), 0)
end

function Cursor:expect(holds, wanted)
    if not holds then
        self:fail(self.value == nil and "is missing; it must be %s" or "must be %s", wanted)
    end
    return self.value
end

function Cursor:is_object()
    return type(self.value) == "table" and not json.is_list(self.value)
end

---@return tdl.Cursor
function Cursor:get(key)
    local value = self:expect(self:is_object(), "an object")[key]
    return new_cursor(value, self.file, self.path .. "." .. key)
end

---@return tdl.Cursor? cursor nil if the key is absent
function Cursor:find(key)
    local member = self:get(key)
    return member.value ~= nil and member or nil
end

---@return string[] keys sorted
function Cursor:keys()
    local keys = {}
    for key in pairs(self:expect(self:is_object(), "an object")) do
        keys[#keys + 1] = key
    end
    table.sort(keys)
    return keys
end

---@param least integer? items
---@return tdl.Cursor[]
function Cursor:list(least)
    local items = {}
    self:expect(json.is_list(self.value) and #self.value >= (least or 0),
        least and "a list that is not empty" or "a list")
    for index, value in ipairs(self.value) do
        items[index] = new_cursor(value, self.file, ("%s[%d]"):format(self.path, index - 1))
    end
    return items
end

---One text or a list of them.
---@return string[]
function Cursor:strings()
    local texts = {}
    for index, item in ipairs(json.is_list(self.value) and self:list() or {self}) do
        texts[index] = item:string()
    end
    return texts
end

function Cursor:string()
    return self:expect(type(self.value) == "string", "text")
end

function Cursor:boolean()
    return self:expect(type(self.value) == "boolean", "true or false")
end

function Cursor:number(least, most)
    local value = self.value
    return self:expect(type(value) == "number" and value >= (least or -MAX_NUMBER)
        and value <= (most or MAX_NUMBER),
        least and ("a number from %g to %g"):format(least, most) or "a number within ±1e9")
end

function Cursor:integer(least, most)
    local value = self.value
    return self:expect(type(value) == "number" and value % 1 == 0 and value >= least
        and value <= most, ("a whole number from %d to %d"):format(least, most))
end

---The text without the optional "minecraft:".
function Cursor:name()
    return (self:string():gsub("^minecraft:", ""))
end

---The entry of `options` that this text names.
function Cursor:choose(options)
    local chosen = options[self:name()]
    if chosen == nil then
        local names = {}
        for name in pairs(options) do
            names[#names + 1] = name
        end
        table.sort(names)
        self:fail("%q is not one of %s", self.value, table.concat(names, ", "))
    end
    return chosen
end

---The text without its namespace, fit to be part of a file's name.
function Cursor:id()
    local id = self:string():gsub("^[%w_]+:", "")
    self:expect(id:find("^[%w_][%w_/-]*$"), "an id of letters, digits, _, - and /")
    return id
end

local source = {}

---@param text string
---@param file string its name, for errors
---@return tdl.Cursor
function source.parse(text, file)
    local value, problem = json.parse(text)
    if problem then
        error(("%s: %s"):format(file, problem), 0)
    end
    return new_cursor(value, file, "$")
end

---@param texts table<string, string> by name, such as "noise/surface.json"
---@param origins table<string, string>? where each was read
function source.open(texts, origins)
    local files = {}

    ---@return tdl.Cursor?
    function files.find(name)
        return texts[name] and source.parse(texts[name], origins and origins[name] or name) or nil
    end

    ---@param wanted_by tdl.Cursor? takes the blame if there is no such file
    ---@return tdl.Cursor
    function files.get(name, wanted_by)
        return files.find(name) or wanted_by and wanted_by:fail("there is no file %s", name)
            or error(("the rule file %s is missing"):format(name), 0)
    end

    ---The file that an id names in a folder.
    function files.follow(folder, id)
        return files.get(("%s/%s.json"):format(folder, id:id()), id)
    end

    return files
end

return source
