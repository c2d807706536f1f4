/** A small scenario with a little of everything that expressions can do. */
export const WARREN = `format = 1
title = "The warren"
time = { length = 200, census_every = 1 }
map = { shape = "flat", size = 160, cell = 2 }
view = { colour_by = "fear", layer = "scent" }
parameters = { fading = 0.9 }
layers.scent = { fade = 0.05, spread = 0.2, colour = "#19b8a6" }
layers.warmth = "x / map.width"

[plants.clover]
founders = 80

[animals.fox]
founders = 4
thirst = false
eats = ["rabbit"]

[animals.rabbit]
founders = 60
thirst = false
eats = ["clover"]
senses.danger = { of = ["fox"], within = 20 }
senses.food = { of = ["clover"] }
senses.warning = { hears = "thump" }
signals.thump = { range = 14, when = "danger.count > 0" }
memory.fear = { start = 0, next = "max(fading * fear, danger.count + warning.count)" }
hazards.road = "0.05 * (abs(y - 80) < 10)"
lays.scent = 1
observe.fear = "fear"
network = { inputs = ["food.bearing / pi", "hunger / 100", "fear"], hidden = 4, outputs = ["turn"] }
mind = [{ avoid = "danger" }, { do = "rest", when = "fear > 0.3" }, "mate", "eat", { steer = "heading + 0.3 * turn" }]
`;
