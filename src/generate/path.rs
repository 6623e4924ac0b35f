//! Draws the solution, before there are any walls.
//!
//! Rotations cut a path into *legs*, which are horizontal and vertical in turn. A slide
//! is *lengthwise* or *sideways* to the snake. Any slide and then two lengthwise ones
//! make a *gate*: a passage that a snake lying the other way cannot get through.
//!
//! Each leg has a gate straight after its rotation and another straight before the
//! next, which may be the same three slides. So if only the path's own cells are free,
//! every rotation is needed and none can be made earlier or later. Nor can two slides
//! change places: the path is the only shortest one. The first and the last leg may
//! have just a part of a gate, since the start and the goal fix how the snake lies.

use std::iter;

use super::random::Random;
use crate::puzzle::{Move, Orientation, Pose};

/// The poses of a random path from corner to corner, with rotations within the limit.
pub(super) fn draw(rows: usize, cols: usize, rotations: usize, random: &mut Random) -> Vec<Pose> {
    let mut legs: Vec<Leg> = (0..=rotations).map(|index| Leg::least(index, rotations)).collect();
    let mut spare = Vec::with_capacity(rows + cols);
    for (slide, total) in [(Move::Right, cols - 2), (Move::Down, rows - 1)] {
        let used: usize = legs.iter().map(|leg| leg.count(slide)).sum();
        spare.extend(iter::repeat_n(slide, total - used));
    }
    for leg in legs.iter_mut().take(rotations).skip(1) {
        leg.slides.push(random.take(&mut spare).expect("three slides fit in each leg"));
    }

    // A leg that gets a slide is likelier to get the next of its kind (a Pólya urn).
    // So legs differ in length and slope, and paths do not all hug the diagonal. The first
    // and the last leg start with a second ticket, to make up for having no gate yet.
    let mut urns = [(); 2].map(|()| (0..=rotations).chain([0, rotations]).collect::<Vec<usize>>());
    while let Some(slide) = random.take(&mut spare) {
        let urn = &mut urns[usize::from(slide == Move::Down)];
        let mut index = random.pick(urn);
        urn.push(index);
        if !legs[index].has_room_for(slide) {
            // The slide is sideways here, so it is lengthwise in the legs next to this one.
            let is_before = index == rotations || (index > 0 && random.below(2) == 0);
            index = if is_before { index - 1 } else { index + 1 };
        }
        legs[index].slides.push(slide);
    }

    let mut pose = Pose::horizontal(0, 0);
    let mut path = vec![pose];
    for step in legs.iter().flat_map(|leg| leg.moves(random)) {
        pose = pose.after(step);
        path.push(pose);
    }
    path
}

struct Leg {
    orientation: Orientation,
    is_first: bool,
    is_last: bool,
    /// In no order yet.
    slides: Vec<Move>,
}

impl Leg {
    /// A leg with the slides whose direction is fixed: the two lengthwise ones of a gate,
    /// or the one down that must follow the last rotation to reach the bottom row.
    fn least(index: usize, rotations: usize) -> Self {
        let (is_first, is_last) = (index == 0, index == rotations);
        let orientation = [Orientation::Horizontal, Orientation::Vertical][index % 2];
        let mut leg = Self { orientation, is_first, is_last, slides: Vec::new() };
        if is_last {
            leg.slides.push(Move::Down);
        } else if !is_first {
            leg.slides.extend([leg.lengthwise(); 2]);
        }
        leg
    }

    fn lengthwise(&self) -> Move {
        match self.orientation {
            Orientation::Horizontal => Move::Right,
            Orientation::Vertical => Move::Down,
        }
    }

    fn count(&self, slide: Move) -> usize {
        self.slides.iter().filter(|&&other| other == slide).count()
    }

    /// Whether a gate needs the slide at `place`, of `len` in all, to be lengthwise.
    fn is_fixed(&self, place: usize, len: usize) -> bool {
        (!self.is_first && (place == 1 || place == 2)) || (!self.is_last && place + 2 >= len)
    }

    fn fixed_count(&self, len: usize) -> usize {
        (0..len).filter(|&place| self.is_fixed(place, len)).count()
    }

    fn has_room_for(&self, slide: Move) -> bool {
        slide == self.lengthwise()
            || self.count(self.lengthwise()) >= self.fixed_count(self.slides.len() + 1)
    }

    /// The slides in a random order that keeps the gates, and then the rotation.
    fn moves(&self, random: &mut Random) -> Vec<Move> {
        let (len, lengthwise) = (self.slides.len(), self.lengthwise());
        let mut loose = self.slides.clone();
        loose.sort_by_key(|&slide| slide == lengthwise);
        loose.truncate(len - self.fixed_count(len));
        let slide = |place: usize| match self.is_fixed(place, len) {
            true => Some(lengthwise),
            false => random.take(&mut loose),
        };
        let rotation = (!self.is_last).then_some(self.orientation.rotation());
        (0..len).filter_map(slide).chain(rotation).collect()
    }
}
