-- Answers `farsum?`: checks the grant, keeps the line of replies, and shares out each step.

local import = ...
local Lru = import("lru")
local area = import("area")
local backfill = import("backfill")
local block_index = import("block_index")
local channel = import("channel")
local config = import("config")
local crowding = import("crowding")
local grant = import("grant")
local passes = import("passes")
local pregenerate = import("pregenerate")
local provider = import("provider")

local REQUEST = "^farsum%? 7 16 (%-?%d+) (%-?%d+) (%-?%d+) 8$"
local MAX_UNASKED_REPLIES = 64
-- Each player may have this many requests waiting, however full the line is.
local RESERVED_REQUESTS = 1
local MAX_OWED_REPLIES = 4096
-- An area that is being generated or read changes in every step, so its save waits a little.
local INDEX_SAVES_PER_STEP, INDEX_SAVE_DELAY_US = 1, 2e6
-- A client asks for several heights at once; each need not bring the same ground again.
local GROUND_REPEAT_US = 10e6
local REMEMBERED_GROUND_OFFERS = 1024
-- Backfill goes first, so that a stream of requests cannot hide old land for ever.
local BACKFILL_SHARE = 0.25

local limits = config.summaries
local service = {verb = "farsum?"}

---@type {player: string?, id: integer, asked: boolean, body: string?}[] no player once void
local line = {}
local owed, owed_order = {}, {}
local ground_offered_at = Lru.new(REMEMBERED_GROUND_OFFERS)
local replies_left, spare_us, last_served = 0, 0, nil
local packs = {serves = function() return false end, spare_us = function() return math.huge end}

---Leaves pack clients to their private lines, and packs their part of each step.
---@param other {serves: (fun(player: string): boolean), spare_us: fun(): number}
function service.share_with(other)
    packs = other
end

local function find(player, id)
    for _, reply in ipairs(line) do
        if reply.player == player and reply.id == id then
            return reply
        end
    end
end

local function has_room(asked)
    local room = not asked and MAX_UNASKED_REPLIES
        or provider.current() and limits.provider_requests or limits.requests
    for _, reply in ipairs(line) do
        room = room - (reply.asked == asked and 1 or 0)
    end
    return room > 0
end

local function may_ask(player)
    local reserve = RESERVED_REQUESTS
    for _, reply in ipairs(line) do
        reserve = reserve - (reply.asked and reply.asker == player and 1 or 0)
    end
    return reserve > 0 or has_room(true)
end

-- The oldest reply that can be sent, but another player's before the same one's again.
local function next_to_send()
    local same
    for i, reply in ipairs(line) do
        if reply.ready and reply.player ~= last_served then
            return i
        end
        same = same or reply.ready and i
    end
    return same
end

local function send_ready()
    for i = #line, 1, -1 do
        if line[i].ready and not (line[i].player and line[i].body) then
            table.remove(line, i)
        end
    end
    while replies_left >= 1 and next_to_send() do
        local reply = table.remove(line, next_to_send())
        replies_left, last_served = replies_left - 1, reply.player
        channel.send(("farsum %s 7 16 %s 8 "):format(reply.player, area.name(reply.id))
            .. reply.body)
    end
end

local function enqueue(player, id, asked)
    local reply = {player = player, asker = player, id = id, asked = asked, needs_ground = asked}
    line[#line + 1] = reply
    passes.demand(id, function(body)
        reply.ready, reply.body = true, body
    end)
end

local function offer_ground(reply, source)
    local x, z = area.centre(reply.id)
    local ground = provider.sampler_of(source).sample(x, z)
    local id = ground and area.of_node(x, ground, z)
    if not id or find(reply.player, id) or not has_room(false) then
        return
    end
    local key, now = reply.player .. " " .. id, core.get_us_time()
    if now - (ground_offered_at:get(key) or -math.huge) >= GROUND_REPEAT_US then
        ground_offered_at:put(key, now)
        enqueue(reply.player, id, false)
    end
end

local function offer_grounds(deadline)
    local source = provider.current()
    for i = 1, source and #line or 0 do
        local reply = line[i]
        if reply.needs_ground and reply.player and core.get_us_time() < deadline then
            reply.needs_ground = false
            offer_ground(reply, source)
        end
    end
end

-- A client never asks again for an area that it holds complete, so news that finds the line
-- full is noted, without its body, and made again later.
local function owe(player, id)
    local key = player .. " " .. id
    if not owed[key] and #owed_order < MAX_OWED_REPLIES then
        owed[key], owed_order[#owed_order + 1] = {player = player, id = id}, key
    end
end

local function pay_owed()
    while owed_order[1] and has_room(false) do
        local key = table.remove(owed_order, 1)
        local debt = owed[key]
        owed[key] = nil
        if channel.position_of(debt.player) then
            enqueue(debt.player, debt.id, false)
        end
    end
end

local function tell(player, id, body)
    local reply = find(player, id)
    if reply then
        reply.body = reply.ready and body or nil
    elseif has_room(false) then
        line[#line + 1] = {player = player, id = id, asked = false, ready = true, body = body}
    else
        owe(player, id)
    end
end

passes.listen(function(id, news)
    for _, listener in ipairs(news and channel.listeners(packs.serves) or {}) do
        if area.within(id, listener.position, grant.rendering_distance(listener.name)) then
            tell(listener.name, id, news)
        end
    end
    send_ready()
end)

local function parse(message)
    local x, y, z = message:match(REQUEST)
    if x then
        local id, slot = area.of_block(tonumber(x), tonumber(y), tonumber(z))
        return slot == 1 and id or nil
    end
end

-- Handing a job to a worker between steps gets its answer out one step sooner.
local function use_spare_time()
    local deadline = core.get_us_time() + spare_us
    passes.step({deadline = deadline, blocks = 0})
    spare_us = deadline - core.get_us_time()
end

function service.request(player, message)
    local id, position, source = parse(message), channel.position_of(player), provider.current()
    local distance = source and grant.provider_distance(player) or grant.rendering_distance(player)
    if not (id and position and area.within(id, position, distance))
            or find(player, id) or not may_ask(player) then
        return
    end
    crowding.note_request(player)
    enqueue(player, id, true)
    if area.within(id, position, grant.rendering_distance(player)) then
        backfill.consider(id, player)
    end
    if source and source.bake and spare_us > 0 then
        use_spare_time()
    end
end

-- The entries stay in line until their passes end, so that rejoining cannot pile up passes.
function service.forget(player)
    backfill.forget(player)
    for _, reply in ipairs(line) do
        if reply.player == player then
            reply.player = nil
        end
    end
end

function service.report(report)
    report.queues[#report.queues + 1] = "version 1 summaries " .. #line + #owed_order
    report.queues[#report.queues + 1] = "areas to summarise " .. passes.count()
end

function service.step(dtime)
    if crowding.must_yield("summaries") then
        spare_us = 0
        return
    end
    local began = core.get_us_time()
    block_index.save(INDEX_SAVES_PER_STEP, INDEX_SAVE_DELAY_US)
    if dtime > limits.lag then
        replies_left, spare_us = 0, 0
        return
    end
    replies_left = replies_left % 1 + limits.step_replies * crowding.public_share()
    send_ready()
    pay_owed()
    -- Whatever the above took, half the budget remains: work must not stall behind replies.
    local now = core.get_us_time()
    local budget = math.min(limits.step_us, packs.spare_us())
    local allowance = math.max(budget - (now - began), budget / 2)
    backfill.step(now + allowance * BACKFILL_SHARE, packs.serves)
    offer_grounds(now + allowance / 2)
    -- One probe can outlast a small allowance.
    passes.step({deadline = math.max(now + allowance, core.get_us_time() + allowance / 2),
        blocks = limits.step_blocks})
    spare_us = now + allowance - core.get_us_time()
    if limits.pregenerate then
        pregenerate.step()
    end
end

return service
