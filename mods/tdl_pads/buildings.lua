-- Stands schematics on pads that fit them. A building waits, across restarts too, until its ground
-- is generated and levelled. Meanwhile its schematic is a file in the mod's folder of the world.

local mod = ...
local Patch, constants, registry = mod.patch, mod.constants, mod.registry

local IS_SIDEWAYS = {["0"] = false, ["90"] = true, ["180"] = false, ["270"] = true}

---@class Building
---@field file string
---@field size {x: integer, y: integer, z: integer} once rotated
---@field x integer of its lowest corner
---@field y integer? likewise; nil stands it on the platform
---@field z integer
---@field rotation string
---@field replacements table<string, string>
---@field force boolean

local buildings = {}
local shelf, waiting = mod.shelf.open("building")
---By building: its callback, whether its land is being generated, and at which y that was done.
local callbacks, emerging, emerged_at = {}, {}, {}

local function bytes_of(schematic)
    if type(schematic) == "table" then
        local ok, bytes = pcall(core.serialize_schematic, schematic, "mts", {})
        return ok and bytes or nil
    end
    local ok, file = pcall(io.open, schematic, "rb")
    if ok and file then
        local bytes = file:read(constants.MAX_SCHEMATIC_BYTES + 1)
        file:close()
        return bytes and #bytes <= constants.MAX_SCHEMATIC_BYTES and bytes or nil
    end
end

local function size_of(bytes, rotation)
    local x1, x2, y1, y2, z1, z2 = (bytes or ""):byte(7, 12)
    if z2 and bytes:sub(1, 4) == "MTSM" then
        local x, z = x1 * 256 + x2, z1 * 256 + z2
        local turned = IS_SIDEWAYS[rotation]
        return {x = turned and z or x, y = y1 * 256 + y2, z = turned and x or z}
    end
end

local function is_coordinate(value)
    return type(value) == "number" and math.abs(value) <= constants.MAX_COORDINATE
end

local function is_name_table(value)
    for from, to in pairs(type(value) == "table" and value or {false}) do
        if type(from) ~= "string" or type(to) ~= "string" then
            return false
        end
    end
    return true
end

local function objection_to(order, rotation, size)
    if IS_SIDEWAYS[rotation] == nil then
        return "rotation must be 0, 90, 180 or 270"
    elseif not size then
        return ("schematic must be a schematic table, or a readable .mts file of at most %d bytes")
            :format(constants.MAX_SCHEMATIC_BYTES)
    elseif size.x * size.y * size.z > constants.MAX_SCHEMATIC_NODES or size.y == 0 then
        return ("the schematic must hold 1 to %d nodes"):format(constants.MAX_SCHEMATIC_NODES)
    elseif not (is_coordinate(order.x) and is_coordinate(order.z)) then
        return "x and z must be numbers within the world"
    elseif order.snap == false and not is_coordinate(order.y) then
        return "with snap = false, y must give the height of the building's lowest layer"
    elseif not is_name_table(order.replacements or {}) then
        return "replacements must map node names to node names"
    elseif order.on_placed ~= nil and type(order.on_placed) ~= "function" then
        return "on_placed must be a function"
    end
end

local function forget(id)
    local building = waiting[id]
    waiting[id], callbacks[building], emerging[building], emerged_at[building] = nil, nil, nil, nil
    shelf:set(id, nil)
    for _, other in pairs(waiting) do
        if other.file == building.file then
            return
        end
    end
    os.remove(mod.folder .. "/" .. building.file)
end

---@param order table see doc/pads.md
---@return Record? record, string? reason, boolean? is_waiting
function buildings.place(order)
    if type(order) ~= "table" then
        return nil, "the definition must be a table"
    end
    local rotation, bytes = tostring(order.rotation or 0), bytes_of(order.schematic)
    local size = size_of(bytes, rotation)
    local reason = objection_to(order, rotation, size)
    if reason then
        return nil, reason
    end
    local building = {
        size = size, rotation = rotation, force = order.force == true,
        replacements = table.copy(order.replacements or {}),
        x = mod.geometry.round(order.x) - math.floor((size.x - 1) / 2),
        y = order.snap == false and mod.geometry.round(order.y) or nil,
        z = mod.geometry.round(order.z) - math.floor((size.z - 1) / 2),
    }
    -- The engine remembers a file by its name, with the replacements that it first had.
    building.file = core.sha1(bytes .. core.serialize(building.replacements)) .. ".mts"
    local made, refusal, is_waiting = registry.register("pad", {
        id = order.id, x = building.x + (size.x - 1) / 2, z = building.z + (size.z - 1) / 2,
        half_x = size.x / 2, half_z = size.z / 2,
        apron = order.apron, height_offset = order.height_offset, owner = order.owner,
    })
    if not (made or is_waiting) then
        return nil, refusal
    elseif waiting[order.id] then
        forget(order.id)
    end
    if not core.safe_file_write(mod.folder .. "/" .. building.file, bytes) then
        return nil, ("cannot write in %s; is the disk full or read-only?"):format(mod.folder)
    end
    waiting[order.id], callbacks[building] = building, order.on_placed
    shelf:set(order.id, building)
    return made, refusal, is_waiting
end

-- Marks the logs, stone and earth of a building, so that no later change takes them for land.
local function build(building, minp, maxp)
    local patch, before = Patch.read(minp, maxp), {}
    for index in patch.area:iterp(minp, maxp) do
        before[index] = patch.ids[index]
    end
    patch:close()
    -- The engine raises an error for a file that is damaged past its header.
    local ok, placed = pcall(core.place_schematic, minp, mod.folder .. "/" .. building.file,
        building.rotation, building.replacements, building.force)
    patch = Patch.read(minp, maxp)
    local marked = {}
    for index, id in pairs(before) do
        marked[#marked + 1] = patch.ids[index] ~= id and mod.nodes.looks_natural(patch.ids[index])
            and patch.area:position(index) or nil
    end
    patch:close()
    mod.nodes.mark(marked, true)
    mod.map_changed(minp, maxp)
    return ok and placed
end

local function emerge(building, minp, maxp)
    emerging[building] = true
    -- With its surroundings, as a chunk that is generated later writes over their edge.
    core.emerge_area(vector.subtract(minp, 16), vector.add(maxp, 16), function(_, _, remaining)
        if remaining == 0 and emerging[building] then
            emerging[building], emerged_at[building] = nil, minp.y
        end
    end)
end

local function advance(id, building, made)
    local minp = vector.new(building.x, building.y or made.y + 1, building.z)
    local maxp = vector.subtract(vector.add(minp, building.size), 1)
    if emerged_at[building] ~= minp.y then
        emerge(building, minp, maxp)
    elseif not mod.jobs.are_pending_in({x0 = minp.x, z0 = minp.z, x1 = maxp.x, z1 = maxp.z}) then
        local placed, on_placed = build(building, minp, maxp), callbacks[building]
        forget(id)
        if not placed then
            mod.log("error", ("the schematic of %s cannot be read, and is not placed"):format(id))
        elseif on_placed then
            on_placed(minp, maxp)
        end
    end
end

local turn

---Looks at one building in each step.
function buildings.step()
    turn = next(waiting, waiting[turn] and turn or nil) or next(waiting)
    local building, made = waiting[turn], turn and registry.get(turn)
    if building and not made then
        forget(turn)
    elseif building and made.y and not emerging[building] then
        advance(turn, building, made)
    end
end

return buildings
