//! Words what the library reports, with the flags that would help.

use std::fmt::Display;

use anyhow::anyhow;

use crate::analyze::Evidence;
use crate::draw::{DrawError, Omission};
#[cfg(feature = "picture")]
use crate::format::advice::PictureAdvice;
use crate::format::advice::{Advice, Alternative};
use crate::format::{Doubt, Loss, Numbering, Problem, Turning};
use crate::support::text::listed;

pub(super) fn of_problem(problem: &Problem) -> String {
    let message = problem.message();
    let Some(advice) = problem.advice() else { return message.into() };
    match advice {
        Advice::DetectFormat => format!("{message}; leave out --from"),
        Advice::NotBlocks => format!("{message}; use --from tiles"),
        Advice::MayBeGrid => format!("{message}; give --from links or --from grid"),
        Advice::NotLinks(alternative) => of_alternative(*alternative).into(),
        Advice::ConfirmTiles => format!("{message}; if that is meant, give --as tiles"),
        Advice::ConfirmBorder => format!("{message}; if the gaps are meant, give --open-border"),
        Advice::CountTiles => format!("{message}; --as tiles counts its tiles"),
        Advice::GiveUnit => format!("{message}; give --as maze or --as tiles"),
        Advice::GiveEnds => {
            format!("{message}; say where the ends are with --start X,Y and --goal X,Y")
        }
        Advice::DetectShape => format!("{message}; leave out --shape"),
        Advice::MayBeStairs => format!("{message}; give --shape square or --shape 3d"),
        Advice::MayBeInverted(numbering) => format!(
            "{message}; if a set bit means {}, give --bits {numbering}, and if not, --open-border",
            if numbering.is_walls() { "a wall" } else { "a passage" }
        ),
        Advice::Renumber(numberings) => {
            let mut advice = format!("{message}: {}", of_numbering(numberings[0]));
            if let [_, others @ ..] = &numberings[..]
                && !others.is_empty()
            {
                let flags = others.iter().map(|other| format!("--bits {other}"));
                advice.extend(["; it is another valid maze with ", &listed(flags, " or ", 3)]);
            }
            advice
        }
        Advice::CannotNumber(shape) => {
            format!("--bits orders north, east, south and west, which a {shape} maze does not have")
        }
        Advice::CannotTurn(shape) => {
            format!("--flip and --transpose are for square mazes, and this one is {shape}")
        }
        Advice::MayBeTransposed => format!(
            "{message}; if the rows are columns, swap width and height, and give --transpose"
        ),
        Advice::MayBeCell(cell) => format!("{message}; give --cell 3x1 or --cell {cell}"),
        Advice::MayBeOtherHeight => format!("{message}; --cell WxH settles it"),
        Advice::GiveCell => format!("{message}; mend it, or give the size with --cell WxH"),
        Advice::GiveUnderscoreCell => format!("{message}; mend it, or use --cell WxH"),
        Advice::MayBeLegend => format!("{message} for --legend"),
        Advice::MayBeZeroWalls => {
            format!("{message}; give --solid 0 if 0 is the wall, or else --solid 1")
        }
        Advice::ExplainNumber(number) => {
            format!("{message}; say what it is with --empty {number}, --solid {number} or the like")
        }
        Advice::MayBeWall(wall) => format!("{message}; if {wall} is one, give --solid {wall}"),
        Advice::ExplainCharacters => {
            format!(
                "{message}; say what characters mean with --solid, --empty or --legend, or for an end with --start or --goal"
            )
        }
        Advice::LeaveOutDoors => format!(
            "{message}; use maze-platforms --route, or make them floor with --empty or by removing their notes"
        ),
        Advice::ExplainValues => format!(
            "{message}; say what they are with --solid, --hazard and the like, or with --game FILE, which maze-convert --to game drafts"
        ),
        Advice::PickLayer { cause, names } => format!("{cause}; pick with --layer from {names}"),
        Advice::PickLevel { cause, names } => format!("{cause}; pick with --map from {names}"),
        Advice::IsGameFile => format!("{message}; give it with --game, and the levels after it"),
        Advice::DraftGame => format!(
            "{message}; say what is what with --game FILE, which maze-convert --to game drafts"
        ),
        Advice::NameTerrain(things) => {
            format!("{message}; say which {things} are terrain with --game FILE")
        }
        #[cfg(feature = "picture")]
        Advice::OfPicture(advice) => format!("{message}; {}", of_picture(*advice)),
    }
}

fn of_alternative(alternative: Alternative) -> &'static str {
    match alternative {
        Alternative::Tiles => "if these numbers are tiles, read them with --from grid",
        Alternative::WeaveOrTiles => {
            "if 16 marks a passage underneath, read it with --shape weave; if these numbers are tiles, with --from grid"
        }
        Alternative::TilesOrShape => {
            "if these numbers are tiles, read them with --from grid; if the maze is not square, with --shape"
        }
    }
}

#[cfg(feature = "picture")]
fn of_picture(advice: PictureAdvice) -> String {
    const GRID: &str = "--shape and --cell WxH, in pixels, say which grid it is";
    match advice {
        PictureAdvice::GiveGrid { may_be_pixels: false } => GRID.into(),
        PictureAdvice::GiveGrid { may_be_pixels: true } => {
            format!("{GRID}, and --from png reads each pixel as a tile")
        }
        PictureAdvice::ConfirmPixels => "--from png says that this is meant".into(),
        PictureAdvice::GiveInk => "give --ink dark or --ink light".into(),
        PictureAdvice::GiveCorridorCell => "--cell gives their size".into(),
        PictureAdvice::HexagonsOrTriangles => "--shape says which".into(),
        PictureAdvice::MayBeJoined(shape) => {
            format!("give --shape {shape} if they are joined, or else --shape square")
        }
    }
}

/// Some numberings are also the usual order, seen another way.
pub(super) fn of_numbering(numbering: Numbering) -> String {
    let Some(Turning { flip, transpose }) = numbering.turning() else {
        return format!("read it with --bits {numbering}");
    };
    let flags =
        [(numbering.is_walls(), "--bits walls"), (transpose, "--transpose"), (flip, "--flip")];
    let flag =
        listed(flags.iter().filter(|(is_on, _)| *is_on).map(|(_, flag)| flag), " ", flags.len());
    format!("read it with {flag}, or with --bits {numbering} if it is {}", numbering.describe())
}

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

pub(super) fn of_evidence(evidence: &Evidence) -> String {
    let advice = if evidence.may_be_masked() { " (--masked leaves closed cells out)" } else { "" };
    format!("{evidence}{advice}")
}
