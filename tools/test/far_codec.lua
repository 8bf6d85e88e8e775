-- The engine's string functions for the fake engine, and a reader of reply bodies.

local codec = {}

local DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
local VALUES = {}
for i = 1, #DIGITS do
    VALUES[DIGITS:byte(i)] = i - 1
end

local function regroup(text, from_bits, to_bits, read, write)
    local out, pool, held = {}, 0, 0
    for i = 1, #text do
        pool, held = bit.lshift(pool, from_bits) + read(text:byte(i)), held + from_bits
        while held >= to_bits do
            held = held - to_bits
            out[#out + 1] = write(bit.rshift(pool, held))
            pool = pool % 2 ^ held
        end
    end
    if held > 0 and to_bits < from_bits then
        out[#out + 1] = write(bit.lshift(pool, to_bits - held))
    end
    return table.concat(out)
end

-- Without padding, as the engine writes it.
function codec.encode_base64(text)
    return regroup(text, 8, 6, tonumber, function(n) return DIGITS:sub(n + 1, n + 1) end)
end

function codec.decode_base64(text)
    if not text:find("[^%w+/]") then
        return regroup(text, 6, 8, function(byte) return VALUES[byte] end, string.char)
    end
end

-- Forty hex digits that depend on every byte; nothing in the mod needs true SHA-1.
function codec.sha1(text)
    local hash = 0
    for i = 1, #text do
        hash = (hash * 65599 + text:byte(i) + 1) % 4294967291
    end
    return bit.tohex(hash):rep(5)
end

-- Codes runs of zero bytes only; nothing in the mod needs true zlib.
function codec.compress(text)
    return (text:gsub("%z+", function(run) return "\0" .. #run .. ";" end))
end

function codec.decompress(text)
    return (text:gsub("%z(%d+);", function(count) return ("\0"):rep(count) end))
end

-- Returns a reply's header, names and payload.
function codec.split_reply(message)
    local header, list, base64 = message:match("^(.*) ([^ |]*)|(.*)$")
    local names = {}
    for name in list:gmatch("[^,]+") do
        names[#names + 1] = name
    end
    return header, names, codec.decode_base64(base64)
end

return codec
