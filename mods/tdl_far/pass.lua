-- One pass over one area: read what changed, sample the provider, merge, store.
-- The server thread only copies blocks and calls other mods' providers; workers do the rest.

local import = ...
local Lru = import("lru")
local Store = import("store")
local area = import("area")
local block_index = import("block_index")
local changes = import("changes")
local limits = import("config").summaries
local log = import("log")
local provider = import("provider")
local record = import("record")
local release_run = import("release_run")
local shell = import("shell")
local summary = import("summary")
local worker = import("worker")

-- A block on disk takes about 0.1 ms, and the clock is only read between runs.
local MAX_RUN_BLOCKS = 4
-- Set aside for each block, to copy it to a worker and to free it; see release_run.lua.
local COPY_US, COLLECT_US = 10, 20
-- In blocks, as a short step makes a small batch, and a busy worker takes many steps to reach it.
local MAX_BLOCKS_IN_FLIGHT = 512
local REMEMBERED_COLUMNS = 64
-- Without the real map, summaries that were made with it must not be found.
local KEY_PREFIX = import("config").real_map.enabled and "" or "shell "
local EMPTY_BODY = "|" .. core.encode_base64(record.NONE:rep(area.BLOCKS))

local store = Store.new("summary", summary.FORMAT, limits.stored)
local remembered_columns = Lru.new(REMEMBERED_COLUMNS)
local blocks_in_flight = 0

---@class Budget what is left of one server step
---@field deadline number microseconds
---@field blocks integer

---@class Pass
---@field checked integer when all its real records were last read
---@field has_land boolean whether any of the area is generated
local Pass = {}
Pass.__index = Pass

---@param id integer an area
---@param wishes {body: boolean?, real_body: boolean?, reread: boolean?} which replies anyone
---waits for, and whether to read blocks that are not known to have changed
---@param on_done fun(merged: Merged?) called once; with nil after a fault
---@return Pass
function Pass.new(id, wishes, on_done)
    local stored = summary.parse(store:get(KEY_PREFIX .. area.name(id)))
    local keeps_old = false
    local slots = block_index.unread(id, function(slot)
        local held = not wishes.reread and summary.is_real(stored, slot)
        keeps_old = keeps_old or held
        return held
    end)
    return setmetatable({
        id = id, stored = stored, on_done = on_done,
        wants_body = wishes.body or summary.has_shells(stored), wants_real = wishes.real_body,
        checked = stored and (keeps_old or not slots[1]) and stored.checked or os.time(),
        has_land = keeps_old or slots[1] ~= nil,
        slots = slots, slots_read = 0, parts = {}, awaited = 0,
    }, Pass)
end

---@param id integer an area
---@return Stored? stored, integer unread how many blocks a pass would read
function Pass.backlog(id)
    local stored = summary.parse(store:get(KEY_PREFIX .. area.name(id)))
    return stored, #block_index.unread(id, function(slot) return summary.is_real(stored, slot) end)
end

---Puts a stored summary in the form that packs carry, without reading the map.
---@param stored Stored
---@param call fun(body: string?) called once; with nil after a fault
function Pass.real_body_of(stored, call)
    local header = {identity = summary.NO_IDENTITY, checked = stored.checked, real = true}
    worker.run("merge", {stored = stored, parts = {}, header = header}, function(ok, merged)
        if not ok then
            log.fault("summary not made", merged)
        end
        call(ok and merged.real_body or nil)
    end)
end

---@private
function Pass:finish(merged)
    if not self.finished then
        self.finished = true
        self.on_done(merged)
    end
end

---@private
function Pass:hand_over(task, input, blocks, on_result)
    worker.run(task, input, function(ok, result)
        self.awaited, blocks_in_flight = self.awaited - 1, blocks_in_flight - blocks
        if ok then
            ok, result = pcall(on_result, result)
        end
        if not ok then
            self:fail(result)
        end
    end)
    self.awaited, blocks_in_flight = self.awaited + 1, blocks_in_flight + blocks
end

---@private
function Pass:fail(cause)
    log.fault("summary not made", cause)
    log.guard("summary not made", self.finish, self)
end

---@private
function Pass:read_run(max_blocks)
    local first, count = self.slots[self.slots_read + 1], 1
    while count < max_blocks and self.slots[self.slots_read + count + 1] == first + count
            and (first + count - 1) % area.EDGE ~= 0 do
        count = count + 1
    end
    local map = core.get_voxel_manip(
        area.corner(self.id, first), area.corner(self.id, first + count - 1))
    for slot = first, first + count - 1 do
        block_index.begin_read(self.id, slot)
    end
    self.slots_read = self.slots_read + count
    return {slot = first, count = count, map = map}
end

---@private
function Pass:read_batch(budget)
    local runs, deadline, read_before = {}, budget.deadline, self.slots_read
    repeat
        local run = self:read_run(math.min(MAX_RUN_BLOCKS, budget.blocks))
        runs[#runs + 1], budget.blocks = run, budget.blocks - run.count
        deadline = deadline - run.count * (COPY_US + (run.map.close and 0 or COLLECT_US))
    until self.slots_read == #self.slots or budget.blocks == 0 or core.get_us_time() >= deadline
    self:hand_over("reduce", runs, self.slots_read - read_before, function(part)
        self.parts[#self.parts + 1] = part
        for _, text in pairs(part.records) do
            self.lost_land = self.lost_land or text == record.NONE
        end
    end)
    for _, run in ipairs(runs) do
        release_run(run)
    end
end

-- Names the provider's land under an area as it is now.
local function identity_of(source, id)
    local stamp = changes.stamp_in(shell.extent(id))
    return stamp == 0 and source.identity or ("%s:%.0f"):format(source.identity, stamp)
end

-- Returns the columns once they are all sampled.
---@private
function Pass:sample(source, budget)
    local key = identity_of(source, self.id) .. (" %d %d"):format(area.centre(self.id))
    local columns = remembered_columns:get(key)
    if columns then
        return columns
    end
    local sampler = provider.sampler_of(source)
    if self.grid_key ~= key then
        self.grid_key, self.grid = key, shell.grid(sampler, self.id)
    end
    local faults, finished = sampler.faults, false
    while not finished and core.get_us_time() < budget.deadline do
        finished = self.grid:advance()
    end
    if sampler.faults > faults then
        self.faulty = true
        log.fault("the far surface provider failed", sampler.last_fault)
    end
    columns = finished and shell.columns(self.grid, sampler) or nil
    if columns and not self.faulty then
        remembered_columns:put(key, columns)
    end
    return columns
end

-- Returns the worker's job, or nil while the provider is still being sampled.
---@private
function Pass:merge_job(budget)
    local source = provider.current()
    local header = {identity = summary.NO_IDENTITY, checked = self.checked, real = self.wants_real}
    local job = {area = self.id, stored = self.stored, parts = self.parts, header = header}
    if not (source and self.wants_body) then
        return job
    end
    header.identity = identity_of(source, self.id)
    if self.stored and self.stored.identity == header.identity and not self.lost_land then
        return job
    end
    if source.bake then
        job.bake = provider.for_workers(source)
        return job
    end
    job.columns = self:sample(source, budget)
    if self.faulty then -- A fault may pass, so the next request samples again.
        header.identity = summary.NO_IDENTITY
    end
    return job.columns and job
end

---@private
function Pass:commit(merged)
    if merged.text then
        store:put(KEY_PREFIX .. area.name(self.id), merged.text)
    end
    for _, part in ipairs(self.parts) do
        for slot, text in pairs(part.records) do
            block_index.end_read(self.id, slot, text ~= record.NONE)
        end
    end
    self:finish(merged)
end

---@private
function Pass:work(budget)
    if self:is_reading() then
        if budget.blocks > 0 and blocks_in_flight < MAX_BLOCKS_IN_FLIGHT then
            self:read_batch(budget)
        end
    elseif not (self.has_land or self.stored or self.wants_body and provider.current()) then
        self:finish({body = EMPTY_BODY, real_body = summary.NO_REAL_BODY})
    elseif self.awaited == 0 then
        local job = self:merge_job(budget)
        if job then
            self:hand_over("merge", job, 0, function(merged) self:commit(merged) end)
        end
    end
end

---@return boolean
function Pass:is_reading()
    return self.slots_read < #self.slots
end

---Does what the budget allows.
---@param budget Budget
function Pass:advance(budget)
    if not self.finished then
        local ok, cause = pcall(self.work, self, budget)
        if not ok then
            self:fail(cause)
        end
    end
end

return Pass
