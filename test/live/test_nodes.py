"""What changes in the picture while no block is sent: light, animations and waving."""

import numpy as np
from PIL import Image

from support import LiveTest
from rig.camera import Camera
from rig.client import joining

# A closed room across a corner of eight blocks. Its lamp comes on once the player has moved.
ROOM = """
local function png(...)
    return "[png:" .. core.encode_base64(core.encode_png(1, select("#", ...), {...}))
end
core.register_node("room:wall", {tiles = {png("white")}})
core.register_node("room:lamp", {drawtype = "airlike", paramtype = "light", light_source = 14})
core.register_node("room:blinker", {light_source = 14, tiles = {
    {name = png("red", "blue"), animation = {type = "vertical_frames", length = 0.74}}}})
core.register_node("room:reed", {drawtype = "plantlike", paramtype = "light", light_source = 14,
    waving = 1, tiles = {png("lime")}})
core.register_globalstep(function()
    local player = core.get_connected_players()[1]
    local moved = player and player:get_pos().y > 90 and player:get_pos().z > -3.9
    if moved and core.settings:get_bool("room_lamp") then
        core.swap_node({x = 0, y = 96, z = 2}, {name = "room:lamp"})
    end
end)
"""
CAMERA = Camera((0, 96, -4), width=160, height=90)


class Nodes(LiveTest):
    def film(self, exhibit="air", settings={}, server_settings={}):
        """The frames of a flight that hardly moves."""
        self.make_world()
        mod = self.world / "worldmods/room"
        mod.mkdir(parents=True)
        (mod / "mod.conf").write_text("name = room\n")
        (mod / "init.lua").write_text(ROOM)
        server = self.serve(server_settings)
        server.order("fill", low=[-6, 92, -6], high=[6, 100, 6], node="room:wall")
        server.order("fill", low=[-5, 93, -5], high=[5, 99, 5], node="air")
        server.order("fill", low=[0, 96, -2], high=[0, 96, -2], node=exhibit)
        run = self.start([*joining(server.port), *CAMERA.options(), "--offscreen", "--speed=0.1",
                          "--fly-to=0,96,-3.8", "--screenshot=%05d.png"], settings)
        run.succeed()
        frames = []
        for path in sorted(run.folder.glob("*.png")):
            with Image.open(path) as picture:
                frames.append(np.asarray(picture.convert("RGB")))
        return np.array(frames)

    def test_a_placed_lamp_lights_the_room(self):
        frames = self.film(server_settings={"room_lamp": True})
        self.assertLess(frames[0].mean(), 15)
        for quarter in (np.s_[:45, :80], np.s_[:45, 80:], np.s_[45:, :80], np.s_[45:, 80:]):
            self.assertGreater(frames[-1][quarter].mean(), 35)

    def test_an_animated_tile_shows_each_frame(self):
        centres = self.film("room:blinker")[:, 45, 80]
        self.assertEqual(set(centres.argmax(axis=1)), {0, 2})

    def test_a_plant_sways_at_its_top_alone(self):
        frames = self.film("room:reed", {"waving": True}).astype(int)
        green = frames[..., 1] - frames[..., 0] > 80

        def drift(row):
            return np.ptp([np.flatnonzero(frame[row]).mean() for frame in green])

        self.assertGreater(drift(33), drift(57) + 1)
