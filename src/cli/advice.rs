//! Words what the library reports, with the flags that would help.

use std::fmt::Display;

use anyhow::anyhow;

use crate::draw::{DrawError, Omission};
use crate::format::Loss;
use crate::input::{Doubt, Problem};

pub(super) fn of_loss(loss: &Loss) -> String {
    match loss {
        Loss::OpenBorder => format!("{loss}; read it back with --open-border"),
        Loss::Identity => format!("{loss}; read it back with --from"),
        _ => loss.to_string(),
    }
}

pub(super) fn lossy(holder: &impl Display, loss: &Loss) -> Doubt {
    let instead = if matches!(loss, Loss::Layers(_)) { "pick some with --layer, or " } else { "" };
    Doubt::new(Problem::new(format!(
        "{holder} cannot hold {loss}; {instead}allow the loss with maze-convert --lossy"
    )))
}

pub(super) fn of_omission(omission: Omission) -> String {
    match omission {
        Omission::TrianglesTooLow(lines) => {
            format!("labels and marks are left out; the triangles need -h {lines} to hold them")
        }
        Omission::NoColor => {
            "--heat shows only in colour; use --color always, or draw an SVG or a PNG".into()
        }
        _ => omission.to_string(),
    }
}

pub(super) fn of_draw_error(error: DrawError) -> anyhow::Error {
    match error {
        DrawError::LabelsTooWide(columns) => anyhow!("{error}; give -w {columns}, or leave out -w"),
        DrawError::LabelsTooHigh(lines) => anyhow!("{error}; give -h {lines}, or leave out -h"),
        _ => error.into(),
    }
}
