//! Words the test of whether each possible maze is equally likely.

use super::{Answer, Finding};
use crate::analyze::Uniformity;
use crate::analyze::uniform::{Census, Untestable};
use crate::support::text::Decimal;

pub(super) fn finding(census: &Census) -> Option<Finding> {
    let result = match census.test() {
        Ok(result) => result,
        Err(Untestable::Empty) => return None,
        Err(untestable) => {
            let message = format!("--uniform {}", untestable.need());
            return Some(Finding::new("uniform", Answer::Unsure, message));
        }
    };
    let Uniformity { trees, seen, chi_square, p_value, range: (rarest, commonest), .. } = result;
    let lean = if result.leans_like_kruskal {
        "; those that Kruskal's favours came too often"
    } else {
        ""
    };
    let (answer, word) =
        if result.holds() { (Answer::Yes, "uniform") } else { (Answer::No, "not uniform") };
    let p =
        if p_value < 0.0001 { "p < 0.0001".into() } else { format!("p = {}", Decimal(p_value)) };
    let message = format!(
        "{word}: chi-square {} on {} degrees of freedom, {p}; {seen} of the {trees} possible mazes came, each {rarest} to {commonest} times{lean}",
        Decimal(chi_square),
        trees - 1
    );
    Some(Finding { uniformity: Some(result), ..Finding::new("uniform", answer, message) })
}
