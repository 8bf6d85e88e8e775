-- Changes the plan, and passes each change on: to storage, the log, other Lua states, the far
-- terrain and the land that exists.

local mod = ...
local constants, geometry, record, report = mod.constants, mod.geometry, mod.record, mod.report

local registry = {}
local are_mods_loaded = false

local plan = mod.plan.new(function(x, z)
    return are_mods_loaded and tdl.natural_ground(x, z) or nil
end)
local shelf, stored = mod.shelf.open("record")
for _, made in pairs(stored) do
    plan:restore(made)
end

local publish = mod.journal.writer(mod.journal_path, plan.field)
local is_published, revision, untold = true, 0, {}

-- Far tiles are voided only once workers can see the change, or they would be made again as before.
local function announce(shapes)
    local was_published = is_published
    is_published = publish(shapes)
    if was_published and not is_published then
        mod.log("error", ("cannot write %s, so the land does not follow the pads; is the disk full "
            .. "or read-only?"):format(mod.journal_path))
    elseif is_published and core.global_exists("tdl_far") then
        for _, box in ipairs(untold) do
            tdl_far.surface_changed({x = box.x0, z = box.z0}, {x = box.x1, z = box.z1})
        end
    end
    untold = is_published and {} or untold
end

local function log_change(made, old)
    local line = report.line(made)
    if are_mods_loaded and (not old or old.state == "waiting" or line ~= report.line(old)) then
        local warnings = report.warnings(made)
        mod.log(warnings[1] and "warning" or "action", table.concat({line, unpack(warnings)}, "; "))
    end
end

local function commit(id, surveyed, actor)
    local outcome = plan:put(id, surveyed)
    if outcome.boxes[1] then
        revision = revision + 1
        for _, box in ipairs(outcome.boxes) do
            untold[#untold + 1] = box
        end
        announce(outcome.shapes)
        mod.jobs.add(outcome.boxes, outcome.before, actor)
    end
    for each, made in pairs(outcome.records) do
        shelf:set(each, made or nil)
        if made then
            log_change(made, outcome.previous[each])
        else
            mod.log("action", ("%s %s: removed"):format(outcome.previous[each].kind, each))
        end
    end
end

local function is_unchanged(old, made)
    for key, value in pairs(made) do
        if not (old and record.equal(old[key], value)) then
            return false
        end
    end
    return true
end

---@param made Record
---@return Record copy for callers, with its warnings and its span
local function export(made)
    local copy, box = table.copy(made), nil
    copy.warnings = are_mods_loaded and report.warnings(made) or {}
    for _, shape in ipairs(made.state == "active" and record.shapes(made) or {}) do
        box = geometry.unite(box, geometry.box(shape, shape.talus))
    end
    if box then
        copy.minp = vector.new(box.x0, math.min(made.low, made.y or made.low), box.z0)
        copy.maxp = vector.new(box.x1, math.max(made.high, made.y or made.high), box.z1)
    end
    return copy
end

local function survey(made)
    local surveyed = plan:survey(made)
    local objection = surveyed.state ~= "waiting" and mod.measure.objection(surveyed)
    return not objection and surveyed or nil, objection
end

local function objection_to(made, actor)
    local old = plan.records[made.id]
    if old and old.kind ~= made.kind then
        return ("%s is a %s: remove it first, or choose another id"):format(made.id, old.kind)
    elseif not old and plan.count >= constants.MAX_RECORDS then
        return ("a world holds at most %d records: remove some"):format(constants.MAX_RECORDS)
    elseif actor ~= nil and type(actor) ~= "string" then
        return "owner must be a player's name"
    end
    return mod.jobs.objection()
end

---@param kind "pad"|"notch"|"route"
---@param definition table
---@return Record? record, string? reason, boolean? is_waiting
function registry.register(kind, definition)
    local made, reason = record.new(kind, definition)
    if made and not is_unchanged(plan.records[made.id], made) then
        reason = objection_to(made, definition.owner)
        if not reason then
            made.owner = definition.owner
            made, reason = survey(made)
        end
        if not reason then
            commit(made.id, made, made.owner)
        end
    end
    if reason then
        return nil, reason
    elseif plan.records[made.id].state == "waiting" then
        local why = report.warnings(plan.records[made.id])[1]
        return nil, ("%s is waiting: %s"):format(made.id, why), true
    end
    return export(plan.records[made.id])
end

---What registering a pad would give. Changes nothing.
---@param definition table
---@return Record? record, string? reason
function registry.preview(definition)
    local made, reason = record.new("pad", definition)
    if made then
        made, reason = survey(made)
    end
    return made and export(plan:settle(made)), reason
end

---@param id string
---@param actor string? for protection; by default the record's owner
---@return boolean removed, string? reason
function registry.remove(id, actor)
    local reason = not plan.records[id] and ("nothing is called %s"):format(tostring(id))
        or mod.jobs.objection()
    if not reason then
        commit(id, nil, type(actor) == "string" and actor or plan.records[id].owner)
    end
    return not reason, reason
end

---Goes over a record's land again, for columns that were left alone.
---@param id string an active record
---@param actor string
function registry.reshape_again(id, actor)
    local boxes = {}
    for i, shape in ipairs(plan.field.by_id[id]) do
        boxes[i] = plan.field:influence(shape)
    end
    mod.jobs.add(boxes, {}, actor)
end

---@param id string
---@return Record?
function registry.get(id)
    return plan.records[id] and export(plan.records[id])
end

---@return string[] ids sorted
function registry.ids()
    local ids = {}
    for id in pairs(plan.records) do
        ids[#ids + 1] = id
    end
    table.sort(ids)
    return ids
end

---@return string? id of the active record whose bed is nearest to a column, within a talus
function registry.id_nearest(x, z)
    local nearest, least = nil, constants.MAX_TALUS
    for id, shapes in pairs(plan.field.by_id) do
        for _, shape in ipairs(shapes) do
            local across, along = geometry.to_local(shape, x, z)
            local gap = geometry.distance(shape, across, along, 0)
            if gap < least then
                nearest, least = id, gap
            end
        end
    end
    return nearest
end

---@return Field field, integer revision
function registry.live_field()
    return plan.field, revision
end

---Tries to bring the published copy up to date, if it is not.
---@return boolean
function registry.is_published()
    if not is_published then
        announce(nil)
    end
    return is_published
end

---Measures the records that are waiting. tdl reads a tile that has failed no second time, so this
---is needed once, when mods have loaded.
function registry.start()
    are_mods_loaded = true
    announce(nil)
    for _, id in ipairs(registry.ids()) do
        local old = plan.records[id]
        if old.state == "waiting" then
            local made = assert(record.new(old.kind, old))
            made.owner = old.owner
            local surveyed, objection = survey(made)
            if objection then
                mod.log("warning", ("%s %s is dropped: %s"):format(old.kind, id, objection))
            end
            commit(id, surveyed, old.owner)
        end
    end
end

return registry
