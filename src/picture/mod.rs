//! Draws a puzzle and what became of it, as text or SVG.
