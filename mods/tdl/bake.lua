-- Reads the tiles of a TDL format 4 bake. A tile stays the string that its file holds.
-- Pixel coordinates here count from the bake's first pixel: i along z, j along x.

local byte, floor, min, max = string.byte, math.floor, math.min, math.max
local lshift, arshift = bit.lshift, bit.arshift

-- Holds the 36 tiles that a whole world can touch at 30 nodes a pixel.
local MAX_CACHE_BYTES = 64 * 1024 * 1024
local MIN_CACHED_TILES = 8

local OCEAN_FINE = {-1200, -30000, 30000}
local OCEAN_CLIMATE = {4, 600, 900, 40}

local bake = {
    ELEVATION = 0, WATER_LEVEL = 1, WATER_DISTANCE = 2,
    TEMPERATURE = 0, SEASONALITY = 1, RAIN = 2, DRAINAGE = 4,
}

local function int16(low, high)
    return arshift(lshift(high, 24), 16) + low
end

local function value_at(tile, offset)
    local low, high = byte(tile, offset + 1, offset + 2)
    return arshift(lshift(high, 24), 16) + low
end

local function read_row(tile, offset, out, first)
    local a, b, c, d, e, f, g, h = byte(tile, offset + 1, offset + 8)
    out[first], out[first + 1] = int16(a, b), int16(c, d)
    out[first + 2], out[first + 3] = int16(e, f), int16(g, h)
end

local function read_spaced_row(tile, offset, gap, out, first)
    out[first], out[first + 1] = value_at(tile, offset), value_at(tile, offset + gap)
    out[first + 2] = value_at(tile, offset + 2 * gap)
    out[first + 3] = value_at(tile, offset + 3 * gap)
end

local function constant_plane(value, edge)
    value = max(-32768, min(32767, floor(value + 0.5))) % 65536
    return string.char(value % 256, floor(value / 256)):rep(edge * edge)
end

local function ocean_fine_planes(manifest)
    local planes = {}
    for index, value in ipairs(OCEAN_FINE) do
        planes[index] = constant_plane(value, manifest.tile_px)
    end
    return table.concat(planes)
end

local function ocean_coarse_planes(manifest)
    local planes = {}
    for index = 1, 6 do
        local value = (OCEAN_CLIMATE[index] or 0) * (manifest.climate_factors[index] or 0)
        planes[index] = constant_plane(value, manifest.climate_px)
    end
    return table.concat(planes)
end

-- Returns nil for a tile that reads as ocean.
local function read_tile(folder, manifest, ti, tj)
    local path = ("%s/tiles/t_%d_%d.bin"):format(
        folder, manifest.tile_i0 + ti, manifest.tile_j0 + tj)
    local file = io.open(path, "rb")
    if not file then
        return nil
    end
    local fine_bytes = 6 * manifest.tile_px ^ 2
    local full_bytes = fine_bytes + 12 * manifest.climate_px ^ 2
    local tile = file:read(full_bytes) or ""
    file:close()
    if #tile == full_bytes then
        return tile
    elseif #tile >= fine_bytes then
        return tile:sub(1, fine_bytes) .. ocean_coarse_planes(manifest)
    end
end

-- Returns tile_at(ti, tj) and is_readable(ti, tj).
-- The tile loaded first leaves first, so that a hit writes nothing.
local function new_cache(folder, manifest, max_bytes)
    local side = manifest.tiles
    local ocean = ocean_fine_planes(manifest) .. ocean_coarse_planes(manifest)
    local capacity = max(MIN_CACHED_TILES, floor(max_bytes / #ocean))
    local tiles, loaded, slot = {}, {}, 0
    for key = 1, side * side do
        tiles[key] = false
    end

    local function load(key, ti, tj)
        local tile = read_tile(folder, manifest, ti, tj)
        if tile then
            slot = slot % capacity + 1
            if loaded[slot] then
                tiles[loaded[slot]] = false
            end
            loaded[slot] = key
        end
        tiles[key] = tile or ocean
        return tiles[key]
    end

    return function(ti, tj)
        if min(ti, tj) < 0 or max(ti, tj) >= side then
            return ocean
        end
        local key = ti * side + tj + 1
        return tiles[key] or load(key, ti, tj)
    end, function(ti, tj)
        if min(ti, tj) < 0 or max(ti, tj) >= side then
            return true
        end
        local key = ti * side + tj + 1
        return (tiles[key] or load(key, ti, tj)) ~= ocean
    end
end

---@param folder string
---@param manifest table
---@param max_bytes integer? size of the tile cache
function bake.open(folder, manifest, max_bytes)
    local edge, coarse_edge = manifest.tile_px, manifest.climate_px
    local row_bytes, plane_bytes = 2 * edge, 2 * edge * edge
    local coarse_plane_bytes = 2 * coarse_edge * coarse_edge
    local cells_per_pixel = coarse_edge / edge
    local tile_at, is_readable = new_cache(folder, manifest, max_bytes or MAX_CACHE_BYTES)
    local reader = {
        origin_i = manifest.spawn_px[1] - manifest.tile_i0 * edge,
        origin_j = manifest.spawn_px[2] - manifest.tile_j0 * edge,
    }

    ---One value of a fine plane.
    function reader.pixel(plane, i, j)
        local ti, tj = floor(i / edge), floor(j / edge)
        local offset = plane * plane_bytes + (i - ti * edge) * row_bytes + (j - tj * edge) * 2
        return value_at(tile_at(ti, tj), offset)
    end

    ---Whether no tile under reader.window(i, j) is missing or short.
    function reader.is_readable(i, j)
        local top, left = floor((i - 1) / edge), floor((j - 1) / edge)
        local bottom, right = floor((i + 2) / edge), floor((j + 2) / edge)
        return is_readable(top, left) and is_readable(top, right)
            and is_readable(bottom, left) and is_readable(bottom, right)
    end

    local function window_across_tiles(plane, i, j, step, out)
        for index = 0, 15 do
            out[index + 1] = reader.pixel(
                plane, i + (floor(index / 4) - 1) * step, j + (index % 4 - 1) * step)
        end
    end

    ---Fills out[1..16] with the 4 x 4 pixels from (i - 1, j - 1), row by row.
    ---The cell whose first corner is (i, j) thus has the corners 6, 7, 10 and 11.
    function reader.window(plane, i, j, out)
        local ti, tj = floor(i / edge), floor(j / edge)
        local row, column = i - ti * edge - 1, j - tj * edge - 1
        if min(row, column) < 0 or max(row, column) > edge - 4 then
            return window_across_tiles(plane, i, j, 1, out)
        end
        local tile = tile_at(ti, tj)
        local offset = plane * plane_bytes + row * row_bytes + column * 2
        read_row(tile, offset, out, 1)
        read_row(tile, offset + row_bytes, out, 5)
        read_row(tile, offset + 2 * row_bytes, out, 9)
        read_row(tile, offset + 3 * row_bytes, out, 13)
    end

    ---Like reader.window, with `step` pixels from each value to the next.
    function reader.wide_window(plane, i, j, step, out)
        local ti, tj = floor(i / edge), floor(j / edge)
        local row, column = i - ti * edge - step, j - tj * edge - step
        if min(row, column) < 0 or max(row, column) + 3 * step >= edge then
            return window_across_tiles(plane, i, j, step, out)
        end
        local tile, down = tile_at(ti, tj), step * row_bytes
        local offset = plane * plane_bytes + row * row_bytes + column * 2
        read_spaced_row(tile, offset, 2 * step, out, 1)
        read_spaced_row(tile, offset + down, 2 * step, out, 5)
        read_spaced_row(tile, offset + 2 * down, 2 * step, out, 9)
        read_spaced_row(tile, offset + 3 * down, 2 * step, out, 13)
    end

    -- The cell before a position in a tile, whether another follows (0 or 1), and its weight.
    local function coarse_axis(pixel)
        local position = max(0, min(coarse_edge - 1, pixel * cells_per_pixel - 0.5))
        local cell = floor(position)
        return cell, min(1, coarse_edge - 1 - cell), position - cell
    end

    ---Finds a position in the coarse planes, for reader.coarse. Fills and returns `place`.
    function reader.locate(i, j, place)
        local ti, tj = floor(i / edge), floor(j / edge)
        local row, next_row, v = coarse_axis(i - ti * edge)
        local column, next_column, u = coarse_axis(j - tj * edge)
        place.tile = tile_at(ti, tj)
        place.offset = 3 * plane_bytes + 2 * (row * coarse_edge + column)
        place.down, place.right = 2 * coarse_edge * next_row, 2 * next_column
        place.u, place.v = u, v
        return place
    end

    ---A coarse plane's stored value, interpolated, and the greatest of the four cells used.
    function reader.coarse(plane, place)
        local tile, offset = place.tile, place.offset + plane * coarse_plane_bytes
        local below = offset + place.down
        local a, b = value_at(tile, offset), value_at(tile, offset + place.right)
        local c, d = value_at(tile, below), value_at(tile, below + place.right)
        local near, far = a + (b - a) * place.u, c + (d - c) * place.u
        return near + (far - near) * place.v, max(a, b, c, d)
    end

    return reader
end

return bake
