-- Reads the words of a /pad command into fields of a definition. Pure.

local arguments = {}

local function halved(value) return value / 2 end
local function same(value) return value end

-- What each `name=value` sets, and for which kinds of record.
local OPTIONS = {
    x = {"x", same, "pad notch"}, z = {"z", same, "pad notch"},
    width = {"half_x", halved, "pad notch"}, length = {"half_z", halved, "pad notch"},
    yaw = {"yaw", math.rad, "pad notch"}, depth = {"depth", same, "notch"},
    apron = {"apron", same, "pad"}, height_offset = {"height_offset", same, "pad"},
    max_grade = {"max_grade", same, "route"},
}

local function decimal(text)
    return text and text:find("^[-+]?%d*%.?%d*$") and tonumber(text) or nil
end

local function read_option(kind, name, text, into)
    local option = kind == "route" and name == "width" and {"half_width", halved, kind}
        or OPTIONS[name]
    if name == "enabled" then
        into.enabled = text == "true"
        return text ~= "true" and text ~= "false" and "enabled must be true or false" or nil
    elseif not (option and option[3]:find(kind)) then
        return ("a %s has no option %s"):format(kind, name)
    elseif not decimal(text) then
        return ("%s must be a number"):format(name)
    end
    into[option[1]] = option[2](decimal(text))
end

local function read_point(word, into)
    local numbers = {}
    for text in (word .. ","):gmatch("([^,]*),") do
        numbers[#numbers + 1] = decimal(text) or false
    end
    if #numbers < 2 or #numbers > 3 or not (numbers[1] and numbers[2] and numbers[#numbers]) then
        return ("%s is not a point: write x,z or x,y,z"):format(word)
    end
    into.points = into.points or {}
    table.insert(into.points,
        {x = numbers[1], y = numbers[3] and numbers[2], z = numbers[#numbers]})
end

---@param kind "pad"|"notch"|"route"
---@param words string[]
---@param order string[] the options that words without a name stand for; a route's are points
---@return table? fields, string? reason
function arguments.read(kind, words, order)
    local fields, unnamed = {}, 0
    for _, word in ipairs(words) do
        local name, text = word:match("^([^=]+)=(.*)$")
        local reason
        if name then
            reason = read_option(kind, name, text, fields)
        elseif kind == "route" then
            reason = read_point(word, fields)
        else
            unnamed = unnamed + 1
            reason = not order[unnamed] and ("%s is one word too many"):format(word)
                or read_option(kind, order[unnamed], word, fields)
        end
        if reason then
            return nil, reason
        end
    end
    return fields
end

return arguments
