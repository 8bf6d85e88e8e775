-- Strict JSON. The engine's parser is missing outside a server, and does not say where text
-- goes wrong.

local MAX_DEPTH = 64
local ESCAPES = {b = "\b", f = "\f", n = "\n", r = "\r", t = "\t", ['"'] = '"', ["\\"] = "\\",
    ["/"] = "/"}
local WORDS = {["true"] = true, ["false"] = false}
local LIST = {}

local json = {}

function json.is_list(value)
    return getmetatable(value) == LIST
end

local function fail(at, problem)
    error({at = at, problem = problem}, 0)
end

local function skip_space(text, at)
    return text:find("[^ \t\r\n]", at) or #text + 1
end

local function utf8_of(code)
    if code < 0x80 then
        return string.char(code)
    end
    local last, rest = 0x80 + code % 64, math.floor(code / 64)
    return code < 0x800 and string.char(0xc0 + rest, last)
        or string.char(0xe0 + math.floor(rest / 64), 0x80 + rest % 64, last)
end

local function read_string(text, start)
    local parts, at = {}, start + 1
    while true do
        local stop = text:find('["\\\n]', at)
        if not stop or text:sub(stop, stop) == "\n" then
            fail(start, "this text has no closing quote")
        end
        parts[#parts + 1] = text:sub(at, stop - 1)
        if text:sub(stop, stop) == '"' then
            return table.concat(parts), stop + 1
        end
        local code = text:match("^u(%x%x%x%x)", stop + 1)
        parts[#parts + 1] = code and utf8_of(tonumber(code, 16))
            or ESCAPES[text:sub(stop + 1, stop + 1)] or fail(stop, "unknown escape")
        at = stop + (code and 6 or 2)
    end
end

local function read_word(text, at)
    local word = text:match("^[%w+.-]*", at)
    local number = word:find("^%-?%d[%d.eE+-]*$") and tonumber(word)
    if number and math.abs(number) < math.huge then
        return number, at + #word
    elseif WORDS[word] == nil and word ~= "null" then
        fail(at, "expected a value")
    end
    return WORDS[word], at + #word
end

local read_value

local function read_member(text, at, depth, object)
    if text:sub(at, at) ~= '"' then
        fail(at, "expected a key in double quotes")
    end
    local key, colon = read_string(text, at)
    colon = skip_space(text, colon)
    if object[key] ~= nil then
        fail(at, ("%q is given twice"):format(key))
    elseif text:sub(colon, colon) ~= ":" then
        fail(colon, "expected a colon")
    end
    object[key], at = read_value(text, colon + 1, depth)
    return at
end

local function read_item(text, at, depth, list)
    local value, after = read_value(text, at, depth)
    list[#list + 1] = value or false
    return after
end

local function read_all(text, at, depth, into, read, closer)
    if depth > MAX_DEPTH then
        fail(at, ("nested more than %d deep"):format(MAX_DEPTH))
    end
    at = skip_space(text, at + 1)
    local more = text:sub(at, at) ~= closer
    while more do
        at = skip_space(text, read(text, at, depth, into))
        more = text:sub(at, at) == ","
        if more then
            at = skip_space(text, at + 1)
        elseif text:sub(at, at) ~= closer then
            fail(at, "expected a comma or " .. closer)
        end
    end
    return into, at + 1
end

function read_value(text, at, depth)
    at = skip_space(text, at)
    local first = text:sub(at, at)
    if first == "{" then
        return read_all(text, at, depth + 1, {}, read_member, "}")
    elseif first == "[" then
        return read_all(text, at, depth + 1, setmetatable({}, LIST), read_item, "]")
    end
    return (first == '"' and read_string or read_word)(text, at)
end

---A null is left out of an object, and is false in a list.
---@param text string
---@return any value
---@return string? problem with its line
function json.parse(text)
    if text:find("%z") then
        return nil, "it is not UTF-8 text; save it as UTF-8"
    end
    text = text:gsub("^\239\187\191", "")
    local ok, result = pcall(function()
        local value, at = read_value(text, 1, 0)
        at = skip_space(text, at)
        return at > #text and {value} or fail(at, "expected the end of the file")
    end)
    if ok then
        return result[1]
    end
    local _, breaks = text:sub(1, result.at - 1):gsub("\n", "")
    return nil, ("line %d: %s"):format(breaks + 1, result.problem)
end

local function escape(character)
    return character == "\n" and "\\n" or character:find('["\\]') and "\\" .. character
        or ("\\u%04x"):format(character:byte())
end

---Writes every table as an object with sorted keys, so the same data gives the same text.
---@return string
function json.write(value, indent)
    if type(value) == "number" then
        local short = ("%.14g"):format(value)
        return tonumber(short) == value and short or ("%.17g"):format(value)
    elseif type(value) == "boolean" then
        return tostring(value)
    elseif type(value) ~= "table" then
        return '"' .. tostring(value):gsub('[%c"\\]', escape) .. '"'
    end
    indent = indent or "\n"
    local members, inner = {}, indent .. "  "
    for key, item in pairs(value) do
        table.insert(members, inner .. json.write(tostring(key)) .. ": " .. json.write(item, inner))
    end
    table.sort(members)
    return "{" .. table.concat(members, ",") .. indent .. "}"
end

return json
