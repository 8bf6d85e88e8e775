-- Reshapes the land in one cell: the 16 x 16 columns of a stack of mapblocks.

local mod = ...
local Patch, column, constants, players = mod.patch, mod.column, mod.constants, mod.players

-- The relief in a cell is taken to stay this near to that at its corners.
local RELIEF_SLACK = 64
-- Reading and writing cost the same for a few columns as for many.
local LEAST_BATCH = 64

local max, min = math.max, math.min

---@class Cell
---@field moves Move[] those still to make, the last first
---@field low integer the range of nodes that they span
---@field high integer
---@field kept integer columns left alone: built on, or protected
---@field is_deferred boolean? whether a column waits for a player to leave
local Cell = {EDGE = 16}
Cell.__index = Cell

-- Heights that hold all of a cell's moves, and cost far less to find.
local function rough_range(box, fields)
    local low, high = math.huge, -math.huge
    for corner = 0, 3 do
        local y = tdl.natural_ground(corner % 2 == 0 and box.x0 or box.x1,
            corner < 2 and box.z0 or box.z1)
        low, high = min(low, y or low), max(high, y or high)
    end
    for _, field in ipairs(fields) do
        for _, shape in ipairs(field:near(box)) do
            low, high = min(low, shape.y), max(high, shape.y)
        end
    end
    return low - RELIEF_SLACK, high + RELIEF_SLACK
end

---@param box Box within one stack of mapblocks
---@param before Field
---@param now Field
---@return Cell
function Cell.new(box, before, now)
    local self = setmetatable(
        {box = box, moves = {}, low = math.huge, high = -math.huge, kept = 0}, Cell)
    local low, high = rough_range(box, {before, now})
    if low > high or not mod.chunks.any_between(box.x0, box.z0, low, high) then
        self.low, self.high = low, high
        return self
    end
    for z = box.z0, box.z1 do
        for x = box.x0, box.x1 do
            local move = column.move(x, z, before, now)
            if move then
                self.moves[#self.moves + 1] = move
                self.low, self.high = min(self.low, move.low), max(self.high, move.high)
            end
        end
    end
    if self.moves[1] and not mod.chunks.any_between(box.x0, box.z0, self.low, self.high) then
        self.moves = {}
    end
    return self
end

---@private
function Cell:read(margin)
    local box = self.box
    return Patch.read(vector.new(box.x0 - margin, self.low, box.z0 - margin),
        vector.new(box.x1 + margin, self.high + constants.TREE_HEIGHT, box.z1 + margin))
end

local function is_protected(edits, actor)
    for _, edit in ipairs(edits) do
        if core.is_protected(vector.copy(edit), actor) then
            return true
        end
    end
    return false
end

-- Nobody is set down in a shaft or left on a pillar in one, and a rider cannot be moved.
local function must_wait(move, standing, present)
    for _, player in ipairs(standing) do
        if player:get_attach() then
            return true
        end
    end
    return move.kind == "shaft" and move.y < move.surface
        and (standing[1] ~= nil or players.any_over_shaft(move, present))
end

-- Takes moves until their edits or their time fill a step.
---@private
function Cell:take_batch(patch, kind_at, actor, deadline)
    local batch = {edits = {}, uprooted = {}, cleared = {}, carried = {}}
    local present, left = core.get_connected_players(), #self.moves - LEAST_BATCH
    while self.moves[1] and #batch.edits < constants.STEP_NODES
            and (#self.moves > left or core.get_us_time() < deadline) do
        local move = table.remove(self.moves)
        local edits, standing = column.edits(move, patch, kind_at), players.on(move, present)
        if not edits or is_protected(edits, actor) then
            self.kept = self.kept + 1
        elseif edits[1] and must_wait(move, standing, present) then
            self.is_deferred = true
        else
            for _, edit in ipairs(edits) do
                batch.edits[#batch.edits + 1] = edit
            end
            for _, player in ipairs(edits[1] and standing or {}) do
                batch.carried[player] = min(batch.carried[player] or math.huge, move.y + 1)
            end
            batch.cleared[#batch.cleared + 1] = column.is_cleared(move.kind) and move or nil
            if move.surface ~= move.y or column.is_cleared(move.kind) then
                batch.uprooted[#batch.uprooted + 1] = move
                batch.has_tree = batch.has_tree or mod.trees.stands_on(patch, move)
            end
        end
    end
    return batch
end

-- The plants that lose their ground, and whatever of others hangs over cleared ground.
local function doomed_plants(patch, kind_at, batch)
    local positions = mod.trees.felled(patch, kind_at, batch.uprooted)
    for _, move in ipairs(batch.cleared) do
        for y = move.y + 1, move.high + constants.TREE_HEIGHT do
            if kind_at(patch:at(move.x, y, move.z), move.x, y, move.z) == "plant" then
                positions[#positions + 1] = vector.new(move.x, y, move.z)
            end
        end
    end
    return positions
end

---Makes as many moves as one step allows. Making one again changes nothing.
---@param actor string whose rights count in protected areas
---@param deadline number microseconds
function Cell:advance(actor, deadline)
    local patch, kind_at, edits = self:read(0), mod.nodes.judge(), {}
    local batch = self:take_batch(patch, kind_at, actor, deadline)
    if batch.has_tree then
        patch:close()
        patch = self:read(constants.TREE_RADIUS)
    end
    for _, pos in ipairs(doomed_plants(patch, kind_at, batch)) do
        edits[#edits + 1] = not core.is_protected(pos, actor)
            and {x = pos.x, y = pos.y, z = pos.z, id = core.CONTENT_AIR} or nil
    end
    patch:close()
    for _, edit in ipairs(batch.edits) do -- Last, as ground may take a plant's place.
        edits[#edits + 1] = edit
    end
    if edits[1] then
        mod.map_changed(Patch.write(edits))
    end
    for player, lowest in pairs(batch.carried) do
        players.carry(player, lowest)
    end
end

return Cell
