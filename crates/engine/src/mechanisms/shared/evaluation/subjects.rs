//! Whom an expression is worked out for, and reading what it names of them.

use std::ops::Range;

use glam::Vec2;

use crate::core::{KeyedRng, PerRow, Purpose, RowSet, points};
use crate::mechanisms::shared::senses::Scene;
use crate::model::{Input, Relation, Source, Surface, Term, relatedness};
use crate::space::{Cover, Patch};
use crate::state::Body;

const DRAW: Purpose = Purpose(32);

/// A value for each lane of a block.
pub(crate) type Lanes = PerRow<f64>;

/// Up to a block of things of one kind.
pub(crate) struct Subjects {
    pub group: Group,
    pub len: usize,
    pub rows: PerRow<u32>,
    pub positions: PerRow<Vec2>,
}

/// What the rows of [`Subjects`] are rows of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Group {
    Species(usize),
    Items(usize),
    /// Cells or shores, which have only a number and a position.
    Points,
}

impl From<Source> for Group {
    fn from(source: Source) -> Self {
        match source {
            Source::Species(kind) | Source::Callers(kind, _) | Source::Group(kind) => Self::Species(kind),
            Source::Items(kind) => Self::Items(kind),
            Source::Shores => Self::Points,
        }
    }
}

impl Subjects {
    pub(super) fn none(group: Group) -> Self {
        Self { group, len: 0, rows: [0; _], positions: [Vec2::ZERO; _] }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, row: u32, position: Vec2) {
        (self.rows[self.len], self.positions[self.len]) = (row, position);
        self.len += 1;
    }

    /// Some animals of a species.
    #[inline]
    pub fn animals(scene: &Scene, kind: usize, rows: impl IntoIterator<Item = usize>) -> Self {
        let (mut subjects, positions) =
            (Self::none(Group::Species(kind)), &scene.world.animals[kind].position);
        rows.into_iter().for_each(|row| subjects.push(row as u32, positions[row]));
        subjects
    }

    /// One animal, as if it stood at a point.
    pub fn one(kind: usize, row: usize, position: Vec2) -> Self {
        let mut subjects = Self::none(Group::Species(kind));
        subjects.push(row as u32, position);
        subjects
    }

    /// A block of a species.
    #[inline(always)]
    pub fn block(scene: &Scene, kind: usize, rows: Range<usize>) -> Self {
        let (first, len, mut positions) = (rows.start as u32, rows.len(), [Vec2::ZERO; _]);
        positions[..len].copy_from_slice(&scene.world.animals[kind].position[rows]);
        Self {
            group: Group::Species(kind),
            len,
            rows: std::array::from_fn(|at| first + at as u32),
            positions,
        }
    }

    /// A block of a kind of item.
    pub fn items(scene: &Scene, kind: usize, rows: Range<usize>) -> Self {
        let mut subjects = Self::none(Group::Items(kind));
        rows.for_each(|row| subjects.push(row as u32, scene.world.items[kind].position[row]));
        subjects
    }

    /// A term's value, if it is plainly the same for all.
    #[inline(always)]
    pub(super) fn shared(&self, scene: &Scene, term: &Term) -> Option<f64> {
        let Term::Read(input) = *term else { return term.constant() };
        match input {
            Input::Trait(which) => {
                let phenotype = &scene.world.animals[self.kind()].individuals.phenotypes[which];
                (!phenotype.varies()).then(|| phenotype.of(0).into())
            }
            Input::Tick => Some(scene.now.into()),
            Input::Extent(axis) => Some(scene.ground.space.size[axis].into()),
            Input::Cell => Some(scene.ground.terrain.cell.into()),
            Input::Alive(species) => Some(scene.world.tallies[species].alive() as f64),
            _ => None,
        }
    }

    /// Some cells, each with its centre.
    pub fn cells(cells: impl IntoIterator<Item = (usize, Vec2)>) -> Self {
        let mut subjects = Self::none(Group::Points);
        cells.into_iter().for_each(|(cell, centre)| subjects.push(cell as u32, centre));
        subjects
    }

    /// Their species, or their kind of item.
    pub fn kind(&self) -> usize {
        let (Group::Species(kind) | Group::Items(kind)) = self.group else { return 0 };
        kind
    }

    pub(super) fn id(&self, scene: &Scene, at: usize) -> u64 {
        let row = self.rows[at] as usize;
        match self.group {
            Group::Species(kind) => scene.world.animals[kind].id(row),
            Group::Items(kind) => scene.world.items[kind].id[row],
            Group::Points => row as u64,
        }
    }

    /// Reads anything but a sense, or what is [shared](Self::shared). `others` has, for each subject, the one that `other` means.
    pub(super) fn read(
        &self,
        scene: &Scene,
        others: Option<&Self>,
        input: Input,
        wanted: RowSet,
        out: &mut Lanes,
    ) {
        let (kind, rows, positions) = (self.kind(), &self.rows[..self.len], &self.positions[..self.len]);
        let (world, all) = (&scene.world, || &scene.world.animals[kind].individuals);
        match input {
            Input::Trait(which) => {
                let phenotype = &all().phenotypes[which];
                gather(rows, out, |row| phenotype.of(row).into())
            }
            Input::Gene(locus) => {
                let first = all().get(&scene.model.species[kind], 0, world.tick);
                gather(rows, out, |row| first.other(row).gene(locus).into())
            }
            Input::Variable(variable) => {
                let column = &all().variables[variable];
                gather(rows, out, |row| column[row])
            }
            Input::Attribute(attribute) => {
                let any = Body {
                    animals: &world.animals[kind],
                    columns: &world.own_columns[kind],
                    row: 0,
                    now: scene.now,
                };
                (scene.indexes.readers[attribute].0)(any, &self.rows, wanted, out)
            }
            Input::Doing(activity) => {
                let column = &scene.indexes.conduct[kind];
                gather(rows, out, |row| {
                    column.get(row).is_some_and(|own| own.activity as u8 == activity).into()
                })
            }
            Input::Following(rule) => {
                let column = &scene.indexes.conduct[kind];
                gather(rows, out, |row| column.get(row).is_some_and(|own| own.rule == rule).into())
            }
            Input::Target => {
                let id = |row: u32| world.id_of(scene.indexes.conduct[kind].get(row as usize)?.target);
                wanted.for_each(|at| out[at] = id(rows[at]).map_or(0.0, |id| id as f64))
            }
            Input::Id => wanted.for_each(|at| out[at] = self.id(scene, at) as f64),
            Input::Coordinate(axis) => {
                out.iter_mut().zip(positions).for_each(|(value, spot)| *value = spot[axis].into())
            }
            Input::Stock => gather(rows, out, |row| points(world.items[kind].stock.of(row))),
            Input::Ground(surface) => read_ground(scene, surface, positions, out),
            Input::PatchArea(layer) | Input::PatchTotal(layer, _) => {
                let atlas = scene.atlas();
                for at in wanted {
                    let patch = Patch { layer, number: atlas.patch_at(layer, positions[at]) };
                    out[at] = if let Input::PatchTotal(_, summed) = input {
                        atlas.integral(patch, summed)
                    } else {
                        atlas.area(patch)
                    };
                }
            }
            Input::Uniform(key) | Input::Normal(key) => {
                let rng = KeyedRng::new(world.seed, DRAW, scene.now).of(key);
                for at in wanted {
                    let mut draws =
                        others.map_or(rng, |others| rng.of(others.id(scene, at))).draws(self.id(scene, at));
                    out[at] =
                        if matches!(input, Input::Uniform(_)) { draws.fine_unit() } else { draws.normal() };
                }
            }
            Input::Between(relation) => {
                wanted.for_each(|at| out[at] = self.relate(scene, others.unwrap_or(self), relation, at))
            }
            Input::Sense(..) | Input::Tick | Input::Extent(_) | Input::Cell | Input::Alive(_) => {
                out.fill(f64::NAN)
            }
        }
    }

    pub(super) fn bearing(&self, scene: &Scene, at: usize, offset: Vec2) -> f64 {
        let heading = scene.world.animals[self.kind()].heading[self.rows[at] as usize];
        if offset == Vec2::ZERO {
            0.0
        } else {
            libm::atan2f(heading.perp_dot(offset), heading.dot(offset)).into()
        }
    }

    #[inline]
    fn relate(&self, scene: &Scene, others: &Self, relation: Relation, at: usize) -> f64 {
        let offset = scene.ground.space.offset(self.positions[at], others.positions[at]);
        let pedigree =
            |row: u32| scene.world.animals[self.kind()].individuals.heritage.pedigrees.get(row as usize);
        match relation {
            Relation::Distance => offset.length().into(),
            Relation::Bearing => self.bearing(scene, at, offset),
            Relation::Offset(axis) => offset[axis].into(),
            Relation::Direction(axis) => offset.normalize_or_zero()[axis].into(),
            Relation::Relatedness if self.group != others.group => 0.0,
            Relation::Relatedness => {
                pedigree(self.rows[at]).zip(pedigree(others.rows[at])).map_or(0.0, |(a, b)| relatedness(a, b))
            }
        }
    }
}

#[inline(always)]
fn gather(rows: &[u32], out: &mut Lanes, read: impl Fn(usize) -> f64) {
    out.iter_mut().zip(rows).for_each(|(value, &row)| *value = read(row as usize));
}

pub(super) fn read_ground(
    scene @ Scene { model, ground, .. }: &Scene,
    surface: Surface,
    spots: &[Vec2],
    out: &mut Lanes,
) {
    let lanes = out.iter_mut().zip(spots);
    match surface {
        Surface::Layer(layer) => {
            let (grid, values) = (model.layers[layer].grid(&ground.terrain), scene.atlas().values(layer));
            lanes.for_each(|(value, &spot)| *value = values.get(grid.number_at(spot)).into())
        }
        Surface::Biome(biome) => {
            lanes.for_each(|(value, &spot)| *value = (ground.biome_at(spot) == biome).into())
        }
        Surface::Height => {
            lanes.for_each(|(value, &spot)| *value = ground.terrain.heights[ground.cell_at(spot)].into())
        }
        Surface::Land => lanes.for_each(|(value, &spot)| {
            *value = (ground.terrain.cover[ground.cell_at(spot)] == Cover::Land).into()
        }),
    }
}
