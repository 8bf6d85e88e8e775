"""Entities are where the server has them, also between its updates."""

import numpy as np

from support import PLAIN_HEIGHT, LiveTest, read_depth
from rig.camera import Camera
from rig.client import joining

HEIGHT = PLAIN_HEIGHT + 10
# Over and over, a cube two nodes wide waits 10 nodes from the camera, moves 8 away, and goes.
MOD = """
core.register_entity("shuttle:cube", {initial_properties = {
    visual = "cube", visual_size = {x = 2, y = 2}, static_save = false,
    textures = {TEXTURE, TEXTURE, TEXTURE, TEXTURE, TEXTURE, TEXTURE},
}})

local function run()
    local cube = core.add_entity({x = 0, y = HEIGHT, z = 11}, "shuttle:cube")
    core.after(1, cube.set_velocity, cube, {x = 0, y = 0, z = 8})
    core.after(2, cube.remove, cube)
    core.after(2.5, run)
end

core.register_on_joinplayer(function()
    core.after(1, run)
end)
""".replace("HEIGHT", str(HEIGHT)).replace("TEXTURE", '"[combine:1x1^[noalpha"')


class ObjectTest(LiveTest):
    def test_an_entity_appears_moves_and_goes(self):
        self.make_world()
        mod = self.world / "worldmods/shuttle"
        mod.mkdir(parents=True)
        (mod / "mod.conf").write_text("name = shuttle\n")
        (mod / "init.lua").write_text(MOD)
        camera = Camera((0, HEIGHT, 0), width=64, height=36)
        # The flight only keeps the client watching for five seconds.
        run = self.start([*joining(self.serve().port), *camera.options(), "--offscreen",
                          f"--fly-to=0.1,{HEIGHT},0", "--speed=0.02", "--depth=%05d.pfm"],
                         {"viewing_range": 32})
        run.succeed()

        depths = np.array([read_depth(path)[18, 32] for path in sorted(run.folder.glob("*.pfm"))])
        appearances = np.flatnonzero((depths[:-1] == 0) & (depths[1:] > 0)) + 1
        self.assertGreater(len(appearances), 0, "the cube never appeared")
        life = depths[appearances[0]:]
        self.assertIn(0, life, "the cube never went")
        life = life[:np.argmax(life == 0)]
        self.assertAlmostEqual(life[0], 10, delta=0.05)
        self.assertAlmostEqual(life[-1], 17.5, delta=2)
        self.assertGreater(len(np.unique(life.round(2))), 10, "the cube jumped")
