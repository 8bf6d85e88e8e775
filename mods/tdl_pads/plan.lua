-- All records of a world and the field that they make, kept consistent through changes. Pure.

local mod = ...
local Field, Index, constants, geometry = mod.field, mod.index, mod.constants, mod.geometry
local levels, measure, record = mod.levels, mod.measure, mod.record

---What one change to the plan did.
---@class Outcome
---@field records table<string, Record|false> those that differ now; false if removed
---@field previous table<string, Record> those as they were
---@field shapes table<string, Shape[]> those that differ now
---@field boxes Box[] where the ground may have moved
---@field before Shape[] all that bore on those boxes until now

---@class Plan
---@field records table<string, Record> never changed in place
---@field count integer
---@field field Field
local Plan = {}
Plan.__index = Plan

---@param relief Relief
---@return Plan
function Plan.new(relief)
    return setmetatable({
        relief = relief, records = {}, count = 0, field = Field.new(),
        index = Index.new(constants.BUCKET_SHIFT),
    }, Plan)
end

local function box_of(made)
    return made and made.kind ~= "route" and geometry.box(geometry.outline(made), 1)
end

local function shapes_of(made)
    return made and made.state == "active" and record.shapes(made) or {}
end

local function copy(made)
    local result = {}
    for key, value in pairs(made) do
        result[key] = value
    end
    return result
end

---@private
function Plan:keep(id, made)
    local old = self.records[id]
    if box_of(old) then
        self.index:remove(old)
    end
    if box_of(made) then
        self.index:add(made, box_of(made))
    end
    self.records[id], self.count = made, self.count + (made and 1 or 0) - (old and 1 or 0)
end

---Takes a stored record as it is, reading no relief.
---@param made Record
function Plan:restore(made)
    self:keep(made.id, made)
    self.field:set(made.id, shapes_of(made))
end

---@param made Record a new one
---@return Record surveyed a copy; waiting if the relief cannot be read
function Plan:survey(made)
    local surveyed = copy(made)
    if not measure.survey(surveyed, self.relief) then
        surveyed = copy(made)
        surveyed.state = "waiting"
    end
    return surveyed
end

---@param made Record a surveyed one
---@return Record settled a copy, with the level and the talus that it has among the others
function Plan:settle(made)
    local settled = copy(made)
    if made.kind == "route" and made.stations then
        settled.state = made.enabled and "active" or "disabled"
    elseif made.median then
        local others = {}
        for _, other in ipairs(self.index:within(box_of(made))) do
            others[#others + 1] = other.id ~= made.id and other or nil
        end
        settled.y, settled.state, settled.follows = levels.settle(made, others)
        if settled.state ~= "active" or made.kind == "notch" then
            settled.talus, settled.clipped = 0, false
        elseif (made.state ~= "active" or settled.y ~= made.y)
                and not measure.talus(settled, self.relief) then
            settled.y, settled.state, settled.follows = nil, "waiting", nil
        end
    end
    return settled
end

-- Stores a record, and adds those that may depend on it to `doubtful`.
---@private
function Plan:replace(id, made, outcome, doubtful)
    for _, version in pairs({old = self.records[id], new = made}) do
        local near = version.kind == "pad" and self.index:within(box_of(version)) or {}
        for _, other in ipairs(near) do
            if other.id ~= id and levels.precedes(version, other) then
                doubtful[other.id] = true
            end
        end
    end
    outcome.previous[id], outcome.records[id] = self.records[id], made or false
    self:keep(id, made)
end

---@private
function Plan:take_first(doubtful)
    local first
    for id in pairs(doubtful) do
        local each = self.records[id]
        first = (not first or levels.precedes(each, first)) and each or first
    end
    doubtful[first.id] = nil
    return first
end

-- Adds the boxes of the shapes that are in one list but not in the other.
---@private
function Plan:add_boxes(shapes, others, boxes)
    for i, shape in ipairs(shapes) do
        if not record.equal(shape, others[i]) then
            boxes[#boxes + 1] = self.field:influence(shape)
        end
    end
end

---@param boxes Box[]
---@return Shape[] shapes that bear on any of them
function Plan:shapes_near(boxes)
    local shapes, seen = {}, {}
    for _, box in ipairs(boxes) do
        for _, shape in ipairs(self.field:near(box)) do
            shapes[#shapes + 1], seen[shape] = not seen[shape] and shape or nil, true
        end
    end
    return shapes
end

---@private
function Plan:apply(outcome)
    for id, made in pairs(outcome.records) do
        local old, new = self.field.by_id[id] or {}, shapes_of(made)
        if not record.equal(old, new) then
            outcome.shapes[id] = new
            self:add_boxes(old, new, outcome.boxes)
            self:add_boxes(new, old, outcome.boxes)
        end
    end
    outcome.before = self:shapes_near(outcome.boxes)
    for id, shapes in pairs(outcome.shapes) do
        self.field:set(id, shapes)
    end
    return outcome
end

---Adds, replaces or removes a record, and settles all that depend on it.
---@param id string
---@param surveyed Record? nil removes
---@return Outcome
function Plan:put(id, surveyed)
    local outcome, doubtful = {records = {}, previous = {}, shapes = {}, boxes = {}}, {}
    self:replace(id, surveyed and self:settle(surveyed), outcome, doubtful)
    while next(doubtful) do
        local old = self:take_first(doubtful)
        local new = self:settle(old)
        if not record.equal(old, new) then
            self:replace(new.id, new, outcome, doubtful)
        end
    end
    return self:apply(outcome)
end

return Plan
