//! The snake, moving along the path by SMIL, which also runs inside an `<img>`.
//!
//! A viewer that does not animate shows it at the end of the path, and so does
//! the style sheet for a reader who prefers reduced motion.

use std::fmt::{self, Formatter};
use std::iter::repeat_n;

use crate::picture::scene::Scene;
use crate::puzzle::{Orientation, Pose};

/// Horizontal, with its tail at the origin.
const BODY: &str = concat!(
    r#"<path class="snake" d="M0 0h1"/>"#,
    r#"<path class="eyes" d="M1.03-.12h0m0 .24h0"/>"#,
    r#"<path class="pupils" d="M1.06-.12h0m0 .24h0"/>"#,
);

/// A move takes this many milliseconds, until a whole run would take too long.
const MOVE: usize = 400;
const MAX_RUN: usize = 20_000;
/// The rest at either end of the path.
const REST: usize = 800;

pub(super) fn draw(f: &mut Formatter<'_>, scene: &Scene<'_>) -> fmt::Result {
    let end = scene.end();
    let place = format!(r#"transform="translate({} {})""#, end.col, end.row);
    let turn = format!(r#"transform="rotate({})""#, angle(end));
    if scene.path.is_empty() {
        return writeln!(f, "<g {place}><g {turn}>{BODY}</g></g>");
    }
    writeln!(f, r#"<g class="still" {place}><g {turn}>{BODY}</g></g>"#)?;
    writeln!(f, r#"<g class="moving" {place}>"#)?;
    animate(f, scene, "translate", |f, pose| write!(f, "{} {}", pose.col, pose.row))?;
    writeln!(f, "<g {turn}>")?;
    animate(f, scene, "rotate", |f, pose| write!(f, "{}", angle(pose)))?;
    writeln!(f, "{BODY}\n</g>\n</g>")
}

fn angle(pose: Pose) -> u8 {
    match pose.orientation {
        Orientation::Horizontal => 0,
        Orientation::Vertical => 90,
    }
}

/// One value for each pose. Frames are evenly spaced, so a rest is a repeated pose.
fn animate(
    f: &mut Formatter<'_>,
    scene: &Scene<'_>,
    kind: &str,
    value: impl Fn(&mut Formatter<'_>, Pose) -> fmt::Result,
) -> fmt::Result {
    let frame = (MAX_RUN / scene.path.len()).clamp(1, MOVE);
    let rest = REST / frame;
    let duration = frame * (scene.path.len() + 2 * rest);
    let (start, end) = (scene.puzzle.start(), scene.end());

    write!(f, r#"<animateTransform attributeName="transform" type="{kind}" "#)?;
    write!(f, r#"dur="{duration}ms" repeatCount="indefinite" values=""#)?;
    let moving = scene.steps().map(|(pose, _)| pose);
    for pose in repeat_n(start, rest).chain(moving).chain(repeat_n(end, rest)) {
        value(f, pose)?;
        f.write_str(";")?;
    }
    value(f, end)?;
    writeln!(f, r#""/>"#)
}
