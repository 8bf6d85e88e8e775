-- The queue of land to reshape, worked a little in each server step and kept across restarts.
-- A job remembers the shapes before its change, and always aims at the present ones.

local mod = ...
local Cell, constants, geometry = mod.cell, mod.constants, mod.geometry

-- The engine copies this much of a chunk's neighbours, and writes it back when the chunk is done.
local CHUNK_BORDER = 16
local DEFERRAL_MICROSECONDS = 1e6
local PROGRESS_KEY = "job_progress"

---@class Job
---@field serial integer
---@field boxes Box[]
---@field before Shape[]
---@field actor string
---@field is_repeat boolean? it goes over another job's land again, and reports nothing
---@field due number? when, in this run, a job that waits for a player tries again

local jobs = {}
local shelf, stored = mod.shelf.open("job")
local queue, finished, last_serial = {}, {}, 0
---Of the first job: its cells, how many are done, and the one under way.
local work

for serial, job in pairs(stored) do
    queue[#queue + 1], last_serial, job.due = job, math.max(last_serial, serial), nil
end
table.sort(queue, function(a, b) return a.serial < b.serial end)

local function enqueue(job)
    last_serial = last_serial + 1
    job.serial, queue[#queue + 1] = last_serial, job
    shelf:set(job.serial, job)
    return job
end

local function repeat_in(job, boxes)
    return #queue < 2 * constants.MAX_JOBS
        and enqueue({boxes = boxes, before = job.before, actor = job.actor, is_repeat = true}) or {}
end

local function parts_within(job, box)
    local parts = {}
    for _, own in ipairs(job.boxes) do
        parts[#parts + 1] = geometry.intersect(own, box)
    end
    return parts
end

-- An earlier job would make a later change too, so it must not lend that its player's rights.
local function withdraw_rights(job, boxes, actor)
    for _, box in ipairs(job.actor ~= actor and job.actor ~= "" and boxes or {}) do
        if parts_within(job, box)[1] then
            job.actor = ""
            return true
        end
    end
end

---@param boxes Box[]
---@param before Shape[]
---@param actor string?
function jobs.add(boxes, before, actor)
    for _, job in ipairs(queue) do
        if withdraw_rights(job, boxes, actor) then
            shelf:set(job.serial, job)
        end
    end
    for _, past in ipairs(finished) do
        withdraw_rights(past.job, boxes, actor)
    end
    enqueue({boxes = boxes, before = before, actor = actor or ""})
    if work then
        work.cell = nil -- Its moves aim at the old shapes.
    end
end

---@return string? reason why no more may be added now
function jobs.objection()
    return #queue >= constants.MAX_JOBS
        and "too many changes are waiting to be made to the land: try again later" or nil
end

---@param box Box
---@return boolean whether any of it has yet to be reshaped
function jobs.are_pending_in(box)
    for _, job in ipairs(queue) do
        if parts_within(job, box)[1] then
            return true
        end
    end
    return false
end

local function cells_of(job)
    local cells, seen, edge = {}, {}, Cell.EDGE
    for _, box in ipairs(job.boxes) do
        for z = box.z0 - box.z0 % edge, box.z1, edge do
            for x = box.x0 - box.x0 % edge, box.x1, edge do
                local key = x + z * 65536
                cells[#cells + 1] = not seen[key]
                    and {x0 = x, z0 = z, x1 = x + edge - 1, z1 = z + edge - 1} or nil
                seen[key] = true
            end
        end
    end
    return cells
end

local function begin(job)
    local before = mod.field.new()
    before:set("", job.before)
    local serial, done, kept = mod.storage:get_string(PROGRESS_KEY):match("^1 (%d+) (%d+) (%d+)$")
    local resumes = tonumber(serial) == job.serial
    return {
        job = job, before = before, cells = cells_of(job),
        done = resumes and tonumber(done) or 0, kept = resumes and tonumber(kept) or 0,
        low = math.huge, high = -math.huge,
    }
end

local function finish()
    local job = table.remove(queue, 1)
    shelf:set(job.serial, nil)
    mod.storage:set_string(PROGRESS_KEY, "")
    if not job.is_repeat then
        finished[#finished + 1] =
            {job = job, low = work.low, high = work.high, at = core.get_us_time()}
        if work.kept > 0 and job.actor ~= "" then
            core.chat_send_player(job.actor, ("%d columns were left as they are, because they are "
                .. "built on or protected."):format(work.kept))
        end
    end
    work = nil
end

local function advance(deadline)
    local box = work.cells[work.done + 1]
    if not box then
        return finish()
    elseif not work.cell then
        work.cell = Cell.new(box, work.before, (mod.registry.live_field()))
        work.low, work.high = math.min(work.low, work.cell.low), math.max(work.high, work.cell.high)
    elseif work.cell.moves[1] then
        work.cell:advance(work.job.actor, deadline)
    end
    if not work.cell.moves[1] then
        if work.cell.is_deferred then
            repeat_in(work.job, {box}).due = core.get_us_time() + DEFERRAL_MICROSECONDS
        end
        work.done, work.kept, work.cell = work.done + 1, work.kept + work.cell.kept, nil
        mod.storage:set_string(PROGRESS_KEY,
            ("1 %d %d %d"):format(work.job.serial, work.done, work.kept))
    end
end

---Works until the step's time is used up. One batch of a cell may overrun it.
function jobs.step()
    local now = core.get_us_time()
    while finished[1] and (#finished > constants.MAX_FINISHED_JOBS
            or now - finished[1].at > constants.LATE_CHUNK_SECONDS * 1e6) do
        table.remove(finished, 1)
    end
    local deadline = now + constants.STEP_MICROSECONDS
    while mod.registry.is_published() and queue[1] and (queue[1].due or 0) <= now
            and core.get_us_time() < deadline do
        work = work or begin(queue[1])
        advance(deadline)
    end
end

---A chunk that was under way during a change has the old ground, and puts the old ground back in
---the border of its neighbours. Nothing tells such a chunk from a later one, so all are gone over.
function jobs.on_generated(minp, maxp)
    mod.chunks.forget()
    local box = {x0 = minp.x - CHUNK_BORDER, z0 = minp.z - CHUNK_BORDER,
        x1 = maxp.x + CHUNK_BORDER, z1 = maxp.z + CHUNK_BORDER}
    for i = work and 0 or 1, #finished do
        local past = finished[i] or work
        local parts = past.low <= maxp.y + CHUNK_BORDER and past.high >= minp.y - CHUNK_BORDER
            and parts_within(past.job, box)
        if parts and parts[1] then
            repeat_in(past.job, parts)
        end
    end
end

return jobs
