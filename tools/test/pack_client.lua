-- A pack client for the fake engine, written from doc/protocol.md.

local codec = dofile("tools/test/far_codec.lua")
local ffi = require("ffi")

ffi.cdef([[
int compress(char *out, unsigned long *out_size, const char *in, unsigned long in_size);
int uncompress(char *out, unsigned long *out_size, const char *in, unsigned long in_size);
]])
local zlib, BUFFER_BYTES = ffi.load("libz.so.1"), 131072
local buffer = ffi.new("char[?]", BUFFER_BYTES)

local function through(name)
    return function(text)
        local size = ffi.new("unsigned long[1]", BUFFER_BYTES)
        assert(zlib[name](buffer, size, text, #text) == 0)
        return ffi.string(buffer, size[0])
    end
end

local Client = {deflate = through("compress"), inflate = through("uncompress")}
Client.__index = Client

function Client.open(server, player)
    server.lines_opened = (server.lines_opened or 0) + 1
    local self = setmetatable({
        server = server, player = player, answers = {}, order = {}, others = {}, bytes = 0,
        channel = ("goanna:p:%032x"):format(server.lines_opened),
    }, Client)
    self:say("open 1 " .. tostring(server.revision))
    return self
end

function Client:say(message)
    self.server:say(self.player, message, self.channel)
end

-- Takes the oldest message, and returns it with its receipt.
function Client:take()
    local message = table.remove(self.server.private[self.channel] or {}, 1)
    if not message then
        return nil
    end
    local verb, receipt, fields = message:match("^(%l+) (%d+) (.*)$")
    self.bytes = self.bytes + #message
    if verb == "tiles" then
        for name, answer in fields:gmatch("([^ ,]+,[^ ,]+,[^ ,]+),(%S+)") do
            self.answers[name], self.order[#self.order + 1] = answer, name
        end
    else
        self.others[#self.others + 1] = verb .. " " .. fields
    end
    return message, receipt
end

-- Reads and acknowledges until the server has no more to say now.
function Client:drain()
    for _, receipt in self.take, self do
        self:say("ack " .. receipt .. " 0")
    end
end

function Client:run(steps)
    for _ = 1, steps do
        self:drain()
        self.server:run(1)
    end
    self:drain()
end

-- Asks for `count` tiles of level 0 near the origin, from the `first` on.
function Client:want_many(count, first)
    first = first or 0
    for from = first, first + count - 1, 64 do
        local names = {}
        for i = from, math.min(from + 63, first + count - 1) do
            names[#names + 1] = ("0,%d,%d"):format(i % 64, math.floor(i / 64))
        end
        self:say("want " .. table.concat(names, " "))
    end
end

function Client.bytes_of(answer)
    return Client.inflate(codec.decode_base64(answer:match("^%d+,(.*)$")))
end

-- Returns functions for the next byte, the next difference, and whether all are read.
local function reader(bytes)
    local at = 0
    local function byte()
        at = at + 1
        return bytes:byte(at)
    end
    local function difference()
        local value, weight = 0, 1
        repeat
            local part = byte()
            value, weight = value + part % 128 * weight, weight * 128
        until part < 128
        return value % 2 == 0 and value / 2 or -(value + 1) / 2
    end
    return byte, difference, function() return at == #bytes end
end

local function read_cover(tile, bytes, materials)
    local byte, difference, finished = reader(bytes)
    local covered = {}
    for i = 0, 255 do
        tile[i].cover = materials[byte()]
        covered[#covered + 1] = tile[i].cover and tile[i]
    end
    for _, sample in ipairs(covered) do
        sample.share = byte()
    end
    for _, sample in ipairs(covered) do
        sample.cover_bottom = sample.ground + difference()
        sample.cover_top = sample.cover_bottom + difference()
    end
    assert(finished() and covered[1])
end

local function read_lamps(tile, bytes, materials)
    local byte, difference, finished = reader(bytes)
    repeat
        local sample = tile[byte()]
        sample.lamp = materials[byte()]
        sample.lamp_y = sample.ground + difference()
    until finished()
end

local function read_ground(tile, bytes, materials)
    local byte, difference, finished = reader(bytes)
    local kinds, heights, level = {}, {}, 0
    for i = 0, byte() do
        kinds[i] = {materials[byte()], materials[byte()], materials[byte()]}
    end
    for i = 0, 255 do
        local kind = kinds[byte()]
        tile[i] = {top = kind[1], side = kind[2], liquid = kind[3]}
    end
    for i = 0, 255 do
        local predicted = i < 16 and (heights[i - 1] or 0) or i % 16 == 0 and heights[i - 16]
            or math.max(-32767, math.min(32767, heights[i - 1] + heights[i - 16] - heights[i - 17]))
        heights[i] = predicted + difference()
        tile[i].ground = heights[i]
    end
    for i = 0, 255 do
        level = level + (tile[i].liquid and difference() or 0)
        tile[i].water = tile[i].liquid and level
    end
    assert(finished())
end

-- Returns the samples from 0, with stamp, varies and error. A material is "<name> <param2>".
function Client:tile(name)
    local bytes, sections, at = Client.bytes_of(self.answers[name]), {}, 4
    while at <= #bytes do
        local kind, high, low = bytes:byte(at, at + 2)
        sections[kind], at = bytes:sub(at + 3, at + 2 + high * 256 + low), at + 3 + high * 256 + low
    end
    local materials = {}
    for param2, node in sections[1]:gmatch("(.)(%Z+)%z") do
        materials[#materials + 1] = node .. " " .. param2:byte()
    end
    local tile = {stamp = tonumber(self.answers[name]:match("^%d+")), materials = #materials,
        varies = bytes:byte(1) % 2 == 1, is_all = bytes:byte(1) >= 2,
        error = bytes:byte(2) * 256 + bytes:byte(3)}
    read_ground(tile, sections[2], materials)
    if sections[3] then
        read_cover(tile, sections[3], materials)
    end
    if sections[4] then
        read_lamps(tile, sections[4], materials)
    end
    return tile
end

function Client:fetch(name, stamp)
    self.answers[name] = nil
    self:say("want " .. name .. (stamp and "," .. stamp or ""))
    self:run(3)
    return self.answers[name]
end

return Client
