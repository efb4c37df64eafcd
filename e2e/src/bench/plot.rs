//! The manual's picture of `chain`.

use crate::args::System;

const ROW: usize = 22;

/// An SVG with a bar for each system's rate, at each number of callers above one.
pub(crate) fn bars(rates: &[(System, usize, f64)]) -> String {
    let mut rates: Vec<_> = rates
        .iter()
        .filter(|(_, callers, _)| *callers > 1)
        .collect();
    rates.sort_by_key(|(_, callers, _)| *callers);
    let most = rates.iter().map(|(.., rate)| *rate).fold(1.0, f64::max);
    let mut y = 0;
    let mut marks = String::new();
    for group in rates.chunk_by(|one, other| one.1 == other.1) {
        y += ROW + 8;
        marks += &format!(
            "<text x='12' y='{y}' font-weight='bold'>Runs a second, with {} callers</text>\n",
            group[0].1
        );
        for (system, _, rate) in group {
            y += ROW;
            let width = 460.0 * rate / most;
            let colour = if *system == System::Pawl {
                "#0969da"
            } else {
                "#8c959f"
            };
            marks += &format!(
                "<text x='12' y='{y}'>{system}</text><rect x='90' y='{}' width='{width:.1}' height='16' fill='{colour}'/>\
                 <text x='{:.0}' y='{y}'>{rate:.0}</text>\n",
                y - 13,
                width + 96.0
            );
        }
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='620' height='{}' font-family='sans-serif' font-size='14'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{marks}</svg>\n",
        y + ROW
    )
}
