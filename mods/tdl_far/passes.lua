-- Decides which areas get a pass, and when: those that players wait for, then new land.

local import = ...
local Pass = import("pass")
local limits = import("config").summaries

local MAX_SCHEDULED_AREAS = 4096
local MAX_BACKGROUND_PASSES = 4
-- Lets an area's neighbouring mapchunks arrive, yet its blocks are still in memory.
local SETTLE_US = 2e6
-- The engine reports every edit from 5.7 on, except those made while this mod was off.
local MAX_AGE = core.register_on_mapblocks_changed and 86400 or limits.max_age

---@class Task
---@field id integer an area
---@field waiters {form: "body"|"real_body", call: fun(body: string?)}[]
---@field reread boolean? read every block, and tell nearby players of a difference
---@field announce boolean? tell nearby players in any case
---@field reshaped boolean? the same, and distant pack clients too
---@field pass Pass?

local passes = {}
local tasks = {}
local scheduled, schedule_order = {}, {}
local on_concluded, on_real_change

---@param listener fun(id: integer, news: string?) called after each pass, with a body if
---nearby players should get it unasked
function passes.listen(listener)
    on_concluded = listener
end

---@param listener fun(id: integer, is_reshaped: boolean?) called when a pass has read land that
---differs from the stored, or was reshaped
function passes.listen_for_real(listener)
    on_real_change = listener
end

---Asks for a pass when there is time. Past the limit, the area waits until it is asked for.
---@param id integer
---@param wish "reread"|"announce"|"reshaped"|nil
function passes.schedule(id, wish)
    if not scheduled[id] and #schedule_order < MAX_SCHEDULED_AREAS then
        scheduled[id] = {id = id, waiters = {}, due = core.get_us_time() + SETTLE_US}
        schedule_order[#schedule_order + 1] = scheduled[id]
    end
    if wish and scheduled[id] then
        scheduled[id][wish] = true
    end
end

---@param id integer
---@return boolean whether a new demand would have to wait for a pass that is reading the map
function passes.is_under_way(id)
    for _, task in ipairs(tasks) do
        if task.id == id and task.pass and task.pass:is_reading() and not task.done then
            return true
        end
    end
    return false
end

---@return integer passes under way or scheduled
function passes.count()
    local count = #schedule_order
    for _, task in ipairs(tasks) do
        count = count + (task.done and 0 or 1)
    end
    return count
end

---@return boolean whether a player waits for a summary
function passes.are_awaited()
    for _, task in ipairs(tasks) do
        if task.waiters[1] and not task.done then
            return true
        end
    end
    return false
end

local function demand(id, waiter)
    for _, task in ipairs(tasks) do
        -- A pass under way may have missed an edit, so it is not joined.
        if task.id == id and not task.pass then
            table.insert(task.waiters, waiter)
            return
        end
    end
    tasks[#tasks + 1] = {id = id, waiters = {waiter}}
end

---Asks for an area's summary as it is now.
---@param id integer
---@param call fun(body: string?) called once; with nil after a fault
function passes.demand(id, call)
    demand(id, {form = "body", call = call})
end

---The same in the form that packs carry.
---@param id integer
---@param call fun(body: string?)
function passes.demand_real(id, call)
    demand(id, {form = "real_body", call = call})
end

local function conclude(task, merged)
    task.done = true
    if on_real_change and merged and (merged.changed and task.pass.parts[1] or task.reshaped) then
        on_real_change(task.id, task.reshaped)
    end
    for _, waiter in ipairs(task.waiters) do
        waiter.call(merged and merged[waiter.form])
    end
    local is_news = merged and (task.announce or task.reshaped or merged.replaced_shell
        or task.reread and merged.changed)
    on_concluded(task.id, is_news and merged.body or nil)
    if merged and task.waiters[1] and task.pass.has_land
            and math.abs(os.time() - task.pass.checked) >= MAX_AGE then
        passes.schedule(task.id, "reread")
    end
end

local function admit_scheduled()
    local kept, background = {}, 0
    for _, task in ipairs(tasks) do
        if not task.done then
            kept[#kept + 1] = task
            background = background + (task.due and 1 or 0)
        end
    end
    tasks = kept
    while background < MAX_BACKGROUND_PASSES and schedule_order[1]
            and schedule_order[1].due <= core.get_us_time() do
        tasks[#tasks + 1] = table.remove(schedule_order, 1)
        scheduled[tasks[#tasks].id], background = nil, background + 1
    end
end

-- Returns the tasks that may run, one for each area, with those that players wait for first.
local function runnable()
    local first_of, awaited, order = {}, {}, {}
    for _, task in ipairs(tasks) do
        first_of[task.id] = first_of[task.id] or task
        awaited[task.id] = awaited[task.id] or task.waiters[1] ~= nil
    end
    for _, urgent in ipairs({true, false}) do
        for _, task in ipairs(tasks) do
            order[#order + 1] = first_of[task.id] == task and awaited[task.id] == urgent
                and task or nil
        end
    end
    return order
end

local function start(task)
    local wishes = {body = task.announce or task.reshaped, reread = task.reread}
    for _, waiter in ipairs(task.waiters) do
        wishes[waiter.form] = true
    end
    task.pass = Pass.new(task.id, wishes, function(merged) conclude(task, merged) end)
end

---Works on the passes. Those with nothing to read go first, as they take microseconds.
---@param budget Budget
function passes.step(budget)
    if not (tasks[1] or schedule_order[1]) then
        return
    end
    admit_scheduled()
    local order = runnable()
    for _, reading in ipairs({false, true}) do
        for _, task in ipairs(order) do
            if core.get_us_time() >= budget.deadline then
                return
            end
            if not task.pass then
                start(task)
            end
            if task.pass:is_reading() == reading then
                task.pass:advance(budget)
            end
        end
    end
end

return passes
