//! The pictures, through the library: exact text, the parts of the SVG, and memory.

mod support;

use snakepath::picture::{self, Format, MAX_MOVES, MAX_SIDE};
use snakepath::puzzle::{Attempt, Step};
use snakepath::solve::replay;
use snakepath::{Algorithm, Grid, Move, Pose, Puzzle, solve};
use support::grids::{self, Rows};

const EXAMPLE: &str = ".....# ##..#. ....## ..#.#. .##... .##...";
const DEAD_END: &str = ".....# ##..#. ....## ..#.#. .###.. .##...";

/// Rows of `.` and `#`, apart by spaces.
fn grid(map: &str) -> Grid {
    let row = |row: &str| row.bytes().map(|cell| u8::from(cell == b'#')).collect::<Vec<_>>();
    Grid::from_rows(map.split(' ').map(row)).unwrap()
}

fn puzzle(map: &str) -> Puzzle {
    Puzzle::new(grid(map)).unwrap()
}

fn solved(puzzle: &Puzzle, format: Format) -> String {
    picture::of_outcome(puzzle, &solve(puzzle, Algorithm::Bfs), format)
}

/// `moves` has a letter a move: right, down, `t` for either turn, and `c` for counterclockwise.
fn replayed(puzzle: &Puzzle, moves: &str, unknown: Option<&str>, format: Format) -> String {
    let mut attempt = Attempt::default();
    for letter in moves.chars() {
        attempt.push(match letter {
            'r' => Step::Move(Move::Right),
            'd' => Step::Move(Move::Down),
            'c' => Step::Move(Move::RotateCounterclockwise),
            _ => Step::Rotate,
        });
    }
    if let Some(word) = unknown {
        attempt.push_unknown(|| word.to_owned());
    }
    let mut played = Vec::new();
    let replay = replay(puzzle, &attempt, |step| played.push(step));
    picture::of_replay(puzzle, &played, &replay, format)
}

/// The value of an attribute, wherever it follows `before`.
fn values<'a>(svg: &'a str, before: &str) -> Vec<&'a str> {
    svg.split(before).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

fn paths<'a>(svg: &'a str, class: &str) -> Vec<&'a str> {
    values(svg, &format!(r#"class="{class}" d=""#))
}

#[test]
fn text_shows_the_path() {
    let expected = "\
Solved in 11 moves

   0 1 2 3 4 5
0  S S @ v . #
1  # # . v # .
2  . . . v # #
3  . . # v # .
4  . # # @ v .
5  . # # . G G

S start   G goal   # wall   v down   @ rotation

right x2, rotate_clockwise, right, down x4, rotate_counterclockwise, right,
down
";
    assert_eq!(solved(&puzzle(EXAMPLE), Format::Text), expected);
    assert!(include_str!("../docs/pictures.md").contains(expected), "the manual is out of date");
}

#[test]
fn text_shows_a_dead_end() {
    let expected = "\
No path to the goal
The snake gets as far as row 2, column 3, vertical, in 6 moves. Walls stop it
at row 2, column 4 and at row 3, column 4 and at row 4, column 3.

   0 1 2 3 4 5
0  S S @ v ~ #
1  # # ~ v # .
2  . . ~ O X #
3  . . # O X .
4  . # # X . .
5  . # # . G G

S start   G goal   # wall   v down   @ rotation   ~ reachable
O where the snake stops   X wall in its way

right x2, rotate_clockwise, right, down x2
";
    assert_eq!(solved(&puzzle(DEAD_END), Format::Text), expected);
}

#[test]
fn text_shows_a_walled_goal_behind_the_start() {
    let (start, goal) = (Pose::horizontal(1, 8), Pose::vertical(0, 0));
    let puzzle = Puzzle::with_poses(grid("#........... ............"), start, goal).unwrap();
    let expected = "\
No path: the goal is on a wall
The snake starts past the goal, and only moves right or down.

   0         5         10
0  % . . . . . . . . . . .
1  G . . . . . . . S S ~ ~

S start   G goal   % goal on a wall   ~ reachable
";
    assert_eq!(solved(&puzzle, Format::Text), expected);
}

#[test]
fn text_shows_the_move_that_fails() {
    let expected = "\
The path fails at index 3
With the snake at row 0, column 3, horizontal, down hits the wall at row 1,
column 4.

   0 1 2 3 4 5
0  S S > O O #
1  # # . . X .
2  . . . . # #
3  . . # . # .
4  . # # . . .
5  . # # . G G

S start   G goal   # wall   > right   O where the snake stops
X wall in its way

right x3
";
    assert_eq!(replayed(&puzzle(EXAMPLE), "rrrdd", None, Format::Text), expected);
}

#[test]
fn every_verdict_of_a_replay_has_its_caption() {
    let caption = |moves: &str, unknown: Option<&str>| {
        let text = replayed(&puzzle(".. .."), moves, unknown, Format::Text);
        text.split("\n\n").next().unwrap().replacen('\n', ": ", 1).replace('\n', " ")
    };
    let fails = "The path fails at index 0: With the snake at row 0, column 0, horizontal,";
    assert_eq!(caption("d", None), "Valid path of 1 move");
    assert_eq!(caption("r", None), format!("{fails} right leaves the grid."));
    assert_eq!(caption("", Some("left")), format!("{fails} \"left\" is not a move."));
    assert_eq!(
        caption("c", None),
        format!("{fails} rotate_counterclockwise needs a vertical snake.")
    );
    assert_eq!(
        caption("tr", None),
        "The path misses the goal: After 2 moves the snake is at row 0, column 1, vertical."
    );
}

#[test]
fn an_unknown_move_stays_text() {
    let word = "</text>&\u{1b}[2J\n\0\u{9b}\u{202e}\u{ffff}é";
    let [text, svg] =
        [Format::Text, Format::Svg].map(|f| replayed(&puzzle(EXAMPLE), "", Some(word), f));
    assert!(text.contains("\"</text>&�[2J�����é\""), "{text}");
    assert!(svg.contains("\"&lt;/text&gt;&amp;�[2J�����é\""), "{svg}");

    let long = replayed(&puzzle(EXAMPLE), "", Some(&"ü".repeat(10_000)), Format::Text);
    assert!(long.contains(&format!("\"{}…\"", "ü".repeat(24))), "{long}");
}

#[test]
fn svg_holds_the_puzzle_for_the_playground() {
    let (start, goal) = (Pose::vertical(0, 1), Pose::horizontal(2, 2));
    let puzzle = Puzzle::with_poses(grid("#.## .... ##.#"), start, goal).unwrap();
    let svg = solved(&puzzle, Format::Svg);
    let data = ["rows", "cols", "start", "goal"].map(|key| values(&svg, &format!("data-{key}=\"")));
    assert_eq!(data.concat(), ["3", "4", "0,1,vertical", "2,2,horizontal"]);
    assert_eq!(paths(&svg, "walls"), ["M0 0h1M2 0h2M0 2h2M3 2h1"]);
}

#[test]
fn svg_moves_the_snake_through_every_pose() {
    let svg = solved(&puzzle(EXAMPLE), Format::Svg);
    let [places, angles] = values(&svg, " values=\"")[..] else { panic!("{svg}") };
    let mut poses: Vec<String> =
        places.split(';').zip(angles.split(';')).map(|(at, turn)| format!("{at} {turn}")).collect();
    poses.dedup();
    let expected = "0 0 0,1 0 0,2 0 0,2 0 90,3 0 90,3 1 90,3 2 90,3 3 90,3 4 90,3 4 0,4 4 0,4 5 0";
    assert_eq!(poses.join(","), expected);
    assert_eq!(paths(&svg, "trail"), ["M0 0h2h1v4h1v1"]);
    assert_eq!(paths(&svg, "turn")[0].matches('M').count(), 2);
}

#[test]
fn svg_shows_what_stops_the_snake() {
    let places = |svg: &str, class: &str| -> Vec<String> {
        paths(svg, class).iter().map(|data| data.split('m').next().unwrap().into()).collect()
    };
    let dead_end = solved(&puzzle(DEAD_END), Format::Svg);
    assert_eq!(paths(&dead_end, "reach"), ["M0 0h5M2 1h2M2 2h2M3 3h1"]);
    assert_eq!(places(&dead_end, "pose stop"), ["M3 2"]);
    assert_eq!(places(&dead_end, "obstacle"), ["M4 2", "M4 3", "M3 4"]);

    let failed = replayed(&puzzle(EXAMPLE), "rrrr", None, Format::Svg);
    assert_eq!(places(&failed, "pose stop"), ["M3 0"]);
    assert_eq!(places(&failed, "refused"), ["M4 0"]);
    assert_eq!(places(&failed, "obstacle"), ["M5 0"]);
}

#[test]
fn the_example_in_the_docs_is_up_to_date() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/example.svg");
    let drawn = solved(&puzzle(EXAMPLE), Format::Svg);
    if std::env::var_os("UPDATE_EXPECT").is_some() {
        std::fs::write(file, &drawn).unwrap();
    }
    let stored = std::fs::read_to_string(file).unwrap();
    assert!(stored == drawn, "redraw it: UPDATE_EXPECT=1 cargo test --test pictures");
}

#[test]
fn the_worst_pictures_fit_their_memory_bound() {
    let fill = |rows: usize, cols: usize, wall: fn(usize, usize) -> bool| -> Rows {
        let cell = |row: usize, col: usize| u8::from(row > 1 && wall(row, col));
        (0..rows).map(|row| (0..cols).map(|col| cell(row, col)).collect()).collect()
    };
    let mut cases = vec![grids::staircase(MAX_SIDE)];
    for (rows, cols) in [(2, 2), (2, MAX_SIDE), (MAX_SIDE, 2), (50, 50), (MAX_SIDE, MAX_SIDE)] {
        cases.push(fill(rows, cols, |_, _| false));
        cases.push(fill(rows, cols, |row, col| (row + col) % 2 == 0));
        // Every cell is a run of its own, of wall or of reachable shaft.
        cases.push(fill(rows, cols, |_, col| col % 2 == 1));
    }

    let mut tightest: f64 = 0.0;
    for case in cases {
        let (rows, cols) = (case.len(), case[0].len());
        let puzzle = Puzzle::new(Grid::from_rows(case).unwrap()).unwrap();
        let spin = "t".repeat(MAX_MOVES);
        let mut dance = "ttr".repeat(cols - 2) + &"ttd".repeat(rows - 2) + &spin;
        dance.truncate(MAX_MOVES);
        let word = "&".repeat(1000);
        let reach = snakepath::solve::memory_bound((rows + 2) * (cols / 64 + 1) + 2, false);
        for (format, canvas) in [(Format::Text, rows * cols), (Format::Svg, 0)] {
            let paths = [&spin, &dance].map(|path| replayed(&puzzle, path, Some(&word), format));
            for drawn in paths.into_iter().chain([solved(&puzzle, format)]) {
                assert_eq!(drawn.capacity(), drawn.len());
                let (held, bound) =
                    (drawn.len() + canvas + reach, picture::memory_bound(rows, cols));
                assert!(held <= bound, "{rows} × {cols} as {format:?}: {held} > {bound}");
                tightest = tightest.max(held as f64 / bound as f64);
            }
        }
    }
    assert!(tightest > 0.8, "the bound is loose: {tightest}");
}
