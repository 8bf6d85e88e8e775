-- The /pad command.

local mod = ...
local constants, marker, registry, report = mod.constants, mod.marker, mod.registry, mod.report

local USAGE = {
    "add <id> [<width> <length>] [x= z= yaw= apron= height_offset= enabled=]",
    "notch <id> [<width> <length>] depth= [x= z= yaw=]",
    "route <id> <x,z> <x,z>... [width= max_grade=]",
    "move <id> [<x> <z>] [any option]",
    "remove <id>", "list [<page>]", "probe [<id>]", "reshape <id>", "marker",
}
local SIZE_WORDS, PLACE_WORDS = {"width", "length", "depth"}, {"x", "z"}

local commands, verbs = {}, {}

local function usage(verb)
    local lines = {}
    for _, line in ipairs(USAGE) do
        lines[#lines + 1] = (not verb or line:match("^%l+") == verb) and "/pad " .. line or nil
    end
    return false, "Usage: " .. table.concat(lines, "\n")
end

local function place_of(name)
    local player = core.get_player_by_name(name)
    local pos = player and vector.round(player:get_pos())
    return {x = pos and pos.x, z = pos and pos.z}
end

local function describe(made)
    return table.concat({report.line(made), unpack(made.warnings)}, "\nWarning: ")
end

-- Registers the fields of several tables; later ones win.
local function submit(name, kind, id, layers)
    local definition = {}
    for _, layer in ipairs(layers) do
        for key, value in pairs(layer) do
            definition[key] = value
        end
    end
    definition.id, definition.owner = id, name
    local made, reason, is_waiting = registry.register(kind, definition)
    if not made then
        return false, is_waiting and reason or "Nothing was changed: " .. reason
    end
    marker.clear(name)
    return true, describe(made)
        .. (kind == "notch" and "\nThe shaft opens once nobody stands over it." or "")
end

local function adder(kind, verb)
    return function(name, id, words)
        local fields, reason = mod.arguments.read(kind, words, SIZE_WORDS)
        local marked = fields and not fields.half_x and marker.footprint(name)
        if not fields then
            return false, reason
        elseif not (id and (fields.points or marked or fields.half_x and fields.half_z)) then
            return usage(verb)
        elseif registry.get(id) then
            return false, id .. " exists already: change it with /pad move, or choose another id"
        end
        return submit(name, kind, id, {marked or place_of(name), fields})
    end
end

verbs.add, verbs.notch = adder("pad", "add"), adder("notch", "notch")
verbs.route = adder("route", "route")

-- A verb that needs a record.
local function on_record(verb, act)
    verbs[verb] = function(name, id, words)
        local made = id and registry.get(id)
        if not id then
            return usage(verb)
        elseif not made then
            return false, ("Nothing is called %s; /pad list shows the ids."):format(id)
        end
        return act(name, made, words)
    end
end

on_record("move", function(name, made, words)
    local fields, reason = mod.arguments.read(made.kind, words, PLACE_WORDS)
    if not fields then
        return false, reason
    elseif not words[1] and made.kind == "route" then
        return false, "Give the route's new points or options."
    end
    return submit(name, made.kind, made.id,
        {made, words[1] and fields or marker.footprint(name) or place_of(name)})
end)

on_record("remove", function(name, made)
    local removed, reason = registry.remove(made.id, name)
    return removed, reason or ("Removed %s. The relief is coming back."):format(made.id)
end)

on_record("reshape", function(name, made)
    local reason = made.state ~= "active" and describe(made) or mod.jobs.objection()
    if not reason then
        registry.reshape_again(made.id, name)
    end
    return not reason, reason or ("Going over the land of %s again."):format(made.id)
end)

on_record("probe", function(name, made)
    if made.state == "active" then
        mod.probe.run(made, function(ok, lines)
            core.chat_send_player(name, ("Probe of %s: %s\n%s"):format(
                made.id, ok and "passed" or "FAILED", table.concat(lines, "\n")))
        end)
    end
    return true, describe(made)
end)

local probe_by_id = verbs.probe

function verbs.probe(name, id, words)
    local place = place_of(name)
    id = id or place.x and registry.id_nearest(place.x, place.z)
    if not id then
        return false, "No pad is near you; name one."
    end
    return probe_by_id(name, id, words)
end

function verbs.list(_, word)
    local ids, per_page = registry.ids(), constants.LIST_LINES
    local pages, page = math.ceil(#ids / per_page), tonumber((word or "1"):match("^%d+$") or 0)
    if pages == 0 then
        return true, "There are no pads."
    elseif page < 1 or page > pages then
        return false, ("The page must be from 1 to %d."):format(pages)
    end
    local lines = {pages > 1 and ("Page %d of %d:"):format(page, pages) or nil}
    for i = (page - 1) * per_page + 1, math.min(#ids, page * per_page) do
        lines[#lines + 1] = report.line(registry.get(ids[i]))
    end
    return true, table.concat(lines, "\n")
end

function verbs.marker(name)
    local player = core.get_player_by_name(name)
    if not (player and player:get_inventory():add_item("main", marker.NAME):is_empty()) then
        return false, "Make room in your inventory first."
    end
    return true, "Click two opposite corners with the marker, one with each button."
end

local function run(name, text)
    local words = {}
    for word in text:gmatch("%S+") do
        words[#words + 1] = word
    end
    local verb = verbs[table.remove(words, 1) or ""]
    if not verb then
        return usage()
    end
    return verb(name, table.remove(words, 1), words)
end

---Registers the command and its privilege. Call at load time.
function commands.register()
    core.register_privilege(mod.PRIVILEGE, {description = "Can level the land with /pad"})
    core.register_chatcommand("pad", {
        params = table.concat(USAGE, " | "),
        description = "Level the ground under buildings, roads and shafts",
        privs = {[mod.PRIVILEGE] = true},
        func = run,
    })
end

return commands
