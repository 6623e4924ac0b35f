//! The chart of `docs/performance.md`: a dot for each solver, on a logarithmic axis.

use std::fmt::Write;

/// In the order of the times. The colours stay apart for colour-blind readers.
const SOLVERS: [(&str, &str); 4] = [
    ("snakepath", "#009e73"),
    ("array BFS", "#0072b2"),
    ("row DP", "#e69f00"),
    ("pathfinding", "#999"),
];
const TICKS: [&str; 7] = ["1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s"];

fn x(seconds: f64) -> f64 {
    100.0 + 90.0 * (seconds / 1e-6).log10()
}

/// The SVG, from the name of each family and its times.
pub fn draw(families: &[(&str, Vec<f64>)]) -> String {
    let mut svg = String::new();
    let mut put = |element: String| writeln!(svg, "{element}").unwrap();
    let bottom = 70 + 32 * families.len();
    put(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 680 {}" font-family="sans-serif" font-size="13">"#,
        bottom + 32
    ));
    put(r#"<rect width="100%" height="100%" fill="white"/>"#.into());
    put(r#"<text x="16" y="26" font-weight="bold">Time to solve one 1000 × 1000 grid; left is faster</text>"#.into());
    for (at, (name, colour)) in SOLVERS.iter().enumerate() {
        let left = 106 + 120 * at;
        put(format!(
            r#"<circle cx="{left}" cy="50" r="6" fill="{colour}"/><text x="{}" y="54">{name}</text>"#,
            left + 11
        ));
    }
    for (power, tick) in TICKS.iter().enumerate() {
        let x = x(1e-6 * 10f64.powi(power as i32));
        put(format!(r##"<path d="M{x:.0} 70V{bottom}" stroke="#ddd"/>"##));
        put(format!(r#"<text x="{x:.0}" y="{}" text-anchor="middle">{tick}</text>"#, bottom + 18));
    }
    for (at, (family, times)) in families.iter().enumerate() {
        let y = 86 + 32 * at;
        put(format!(
            r##"<text x="16" y="{}">{family}</text><path d="M100 {y}h540" stroke="#eee"/>"##,
            y + 4
        ));
        for (&seconds, (_, colour)) in times.iter().zip(SOLVERS).rev() {
            put(format!(
                r#"<circle cx="{:.0}" cy="{y}" r="6" fill="{colour}" stroke="white"/>"#,
                x(seconds)
            ));
        }
    }
    svg + "</svg>\n"
}
