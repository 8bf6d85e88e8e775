-- Compiles a snapshot: the bake's ground, and the rules for all that lies in it.

local import = ...
local apart = import("apart")
local biomes = import("rules/biomes")
local blocks = import("rules/blocks")
local density = import("rules/density")
local layouts = import("rules/layout")
local memo = import("memo")
local noise = import("noise")
local noises = import("rules/noises")
local source = import("rules/source")
local surface = import("rules/surface")
local terrain = import("terrain")

local floor, min, max = math.floor, math.min, math.max

local ROUTER_KEYS = {
    "final_density", "preliminary_surface_level", "barrier", "fluid_level_floodedness",
    "fluid_level_spread", "lava", "vein_toggle", "vein_ridged", "vein_gap", "temperature",
    "vegetation", "continents", "erosion", "depth", "ridges",
}
-- The tdl_cave_size, in nodes, at which cave noises have the size that their files give.
local PLAIN_CAVE_SIZE, LEAST_CAVE_SCALE = 45, 0.3
local MAP_LIMIT = 32768

local land = {NO_WATER = -math.huge}

local function compile_router(self, cursor)
    self.router = {}
    for _, key in ipairs(ROUTER_KEYS) do
        self.router[key] = self.density(cursor:get(key))
    end
    local level_at = self.router.preliminary_surface_level.at
    local quart = memo(128, 1, 128, apart.interpreted(function(i, _, k)
        return (floor(max(-MAP_LIMIT, min(MAP_LIMIT, level_at(4 * i, 0, 4 * k)))))
    end))
    function self.preliminary(x, z)
        return (quart(floor(x / 4), 0, floor(z / 4)))
    end
end

local function read_veins(self, cursor)
    local function plain(min_y, max_y, ore, raw, filler)
        return {min_y = min_y, max_y = max_y, ore = self.blocks.role(ore),
            raw = self.blocks.role(raw), filler = self.blocks.role(filler)}
    end
    return cursor and {
        height = self.density(cursor:get("height")).at,
        positive = layouts.read_vein(cursor:get("positive"), self.blocks),
        negative = layouts.read_vein(cursor:get("negative"), self.blocks),
    } or {
        height = function(_, y) return y end,
        positive = plain(0, 50, "copper_ore", "raw_copper_block", "granite"),
        negative = plain(-60, -8, "deepslate_iron_ore", "raw_iron_block", "tuff"),
    }
end

local function add_ground(self)
    local sample, stone, min_y = self.terrain.sample, self.stone, self.layout.min_y
    local enter, block_at = self.surface.column.enter, self.surface.block_at

    local function level_over(site)
        return site.water_y > site.ground_y and site.water_y + 1 or land.NO_WATER
    end

    ---Rules may sample other columns, so read what else is needed of the site first.
    ---@param site tdl.Site
    ---@return tdl.Block top
    ---@return tdl.Block water what water here would be made of
    function self.cover(site)
        local x, y, z, biome = site.x, site.ground_y, site.z, site.biome
        local water = site.inland > 0 and biome.river_water or biome.water or self.water
        enter(x, z, y, biome)
        return block_at(x, y, z, 1, y - min_y + 1, level_over(site)) or stone, water
    end

    ---@return integer ground_y
    ---@return tdl.Block top
    ---@return integer water_y at or below ground_y on dry land
    ---@return tdl.Block water
    ---@return tdl.Block side the node under the top where the slope bares it, else the top
    function self.ground(x, z, step)
        local site = sample(x, z, step)
        local y, water_y = site.ground_y, site.water_y
        local level, bared = level_over(site), site.slope > 1
        local top, water = self.cover(site)
        if bared then
            return y, top, water_y, water, block_at(x, y - 1, z, 2, y - min_y, level) or stone
        end
        return y, top, water_y, water, top
    end
end

---Raises an error that names the file and path of any flaw in the rules.
---@param snapshot table see tdl.snapshot
---@param origins table<string, string>? where each rule file was read
function land.new(snapshot, origins)
    apart.make_room()
    local files, settings = source.open(snapshot.rules, origins), snapshot.settings
    local file = files.get(layouts.FILE)
    local layout = layouts.read(file, settings.sea_level, snapshot.palette.limits)
    local self = {
        files = files, settings = settings, layout = layout, seed = noise.seed_of(snapshot.seed),
        cell_width = layout.cell_width, cell_height = layout.cell_height,
        blocks = blocks.new(snapshot.palette),
    }
    self.stone = self.blocks.read(file:get("default_block"))
    self.water = self.blocks.read(file:get("default_fluid"))
    self.lava, self.air = self.blocks.role("lava"), self.blocks.get("air")
    self.terrain = terrain.new(snapshot, layout, self.blocks)
    self.site_at = self.terrain.site_at
    self.noise = noises.new(files, self.seed,
        max(LEAST_CAVE_SCALE, settings.cave_size / self.terrain.metres_per_node / PLAIN_CAVE_SIZE))
    self.density = density.new(self)
    compile_router(self, file:get("noise_router"))
    self.veins = read_veins(self, file:find("tdl:veins"))
    self.biomes = biomes.compile(self, files.get("biome_source.json"))
    self.surface = surface.compile(self, file:get("surface_rule"))
    add_ground(self)
    return self
end

return land
