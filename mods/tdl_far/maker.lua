-- Makes the pack tiles of one provider, each once however many want it, and keeps the latest.
-- Workers read pages, sample the bake and deflate; other providers are sampled here.

local import = ...
local Fifo = import("fifo")
local Lru = import("lru")
local Survey = import("survey")
local changes = import("changes")
local limits = import("config").packs
local log = import("log")
local meter = import("meter")
local pack_tile = import("pack_tile")
local pages = import("pages")
local provider = import("provider")
local real_folder = import("real/folder")
local worker = import("worker")

local JOB_TILES = 32

---@alias Made {stamp: integer, item: string, unsure: boolean?, true_at: integer?}

---@class Customer
---@field next_order fun(self: Customer): integer? a square that it lacks
---@field deliver fun(self: Customer, id: integer, made: Made?) nil after a fault

---@class Maker
---@field source Provider
---@field stored table<string, true> the pages on disk
local Maker = {}
Maker.__index = Maker

---@param source Provider one with a revision
---@param on_progress function called after workers have delivered
---@return Maker
function Maker.new(source, on_progress)
    local root = core.get_worldpath() .. "/tdl_far"
    local self = setmetatable({
        source = source, on_progress = on_progress,
        root = root, folder = root .. "/" .. source.revision, stored = {}, stored_pages = 0,
        kept = Lru.new(limits.in_memory), orders = {}, redone = Fifo.new(),
        in_workers = 0, turn = 0,
    }, Maker)
    for _, name in ipairs(core.get_dir_list(self.folder, false)) do
        self:note_page(name)
    end
    return self
end

---@param name string a page that is now on disk
function Maker:note_page(name)
    self.stored_pages = self.stored_pages + (self.stored[name] and 0 or 1)
    self.stored[name] = true
end

---@param id integer a square
---@return Made?
function Maker:find(id)
    local made = self.kept:get(id)
    if made and (made.true_at == changes.latest() or made.stamp == changes.stamp_of(id)) then
        made.true_at = changes.latest()
        return made
    end
end

-- Returns a new order, from each customer in turn.
---@private
function Maker:take_order(customers)
    local idle = 0
    while idle < #customers do
        self.turn = self.turn + (#customers > 1 and 1 or 0)
        local customer = customers[self.turn % #customers + 1]
        local id = customer:next_order()
        local made = id and self:find(id)
        idle = id and 0 or idle + 1
        if made then
            customer:deliver(id, made)
        elseif id and self.orders[id] then
            self.orders[id].customers[customer] = true
        elseif id then
            self.orders[id] = {id = id, stamp = changes.stamp_of(id),
                customers = {[customer] = true},
                stored = self.stored_pages > 0 and self.stored[pages.name(id)]}
            return self.orders[id]
        end
    end
end

-- Returns whether the order is ready for a worker.
---@private
function Maker:survey(order, deadline)
    if self.source.bake or self.source.is_explored or order.stored then
        return true
    end
    local sampler = provider.sampler_of(self.source)
    order.survey = order.survey or Survey.new(sampler, order.id)
    local faults, finished = sampler.faults
    repeat
        finished = order.survey:advance()
    until finished or meter.clock() >= deadline
    if sampler.faults > faults then
        order.unsure = true
        log.fault("the far surface provider failed", sampler.last_fault)
    end
    if finished then
        order.bytes, order.survey = pack_tile.encode(order.survey), nil
    end
    return finished
end

---@private
function Maker:complete(order, item)
    local made = item and {stamp = order.stamp, item = item, unsure = order.unsure}
    self.orders[order.id] = nil
    if made and not made.unsure then -- A fault may pass, so its holes are not kept.
        self.kept:put(order.id, made)
    end
    for customer in pairs(order.customers) do
        customer:deliver(order.id, made)
    end
end

---@private
function Maker:hand_over(orders)
    local job = {folder = self.folder, ids = {}, stamps = {}, stored = {}, bytes = {},
        bake = provider.for_workers(self.source), is_explored = self.source.is_explored,
        real = real_folder.for_workers()}
    for i, order in ipairs(orders) do
        job.ids[i], job.stamps[i] = order.id, order.unsure and pack_tile.UNSURE_STAMP or order.stamp
        job.stored[i], job.bytes[i] = order.stored or nil, order.bytes
    end
    self.in_workers = self.in_workers + #orders
    worker.run("tiles", job, function(ok, items)
        self.in_workers = self.in_workers - #orders
        if not ok then
            log.fault("tiles not made", items)
        end
        for i, order in ipairs(orders) do
            if ok and not items[i] then
                order.stored = false
                self.redone:push(order)
            else
                self:complete(order, ok and items[i] or nil)
            end
        end
        self.on_progress()
    end)
end

---Takes orders until the deadline, or until workers hold `most` tiles.
---@param customers Customer[]
---@param most integer
---@param deadline number by meter.clock
function Maker:work(customers, most, deadline)
    local batch = {}
    while self.in_workers + #batch < most and meter.clock() < deadline do
        local order = self.unfinished or self.redone:pop() or self:take_order(customers)
        self.unfinished = order and not self:survey(order, deadline) and order or nil
        if not order or self.unfinished then
            break
        end
        batch[#batch + 1] = order
        if #batch == JOB_TILES then
            self:hand_over(batch)
            batch = {}
        end
    end
    if batch[1] then
        self:hand_over(batch)
    end
end

return Maker
