//! The flags that describe the body. They override the game file.

use crate::platforms::Movement;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Movement", about = None, long_about = None)]
pub struct MovementArgs {
    /// The highest ledge that the body can get onto [default: 3]
    #[arg(long, value_name = "H")]
    jump_height: Option<f64>,

    /// How far a full jump carries it over level ground [default: 5]
    #[arg(long, value_name = "D")]
    jump_distance: Option<f64>,

    /// Gravity is R times as strong on the way down, which shortens that jump [default: 1]
    #[arg(long, value_name = "R")]
    fall_gravity: Option<f64>,

    /// Its collision box [default: 0.8x0.9]
    #[arg(long, value_name = "WxH", value_parser = body)]
    body: Option<(f64, f64)>,

    /// The longest drop that it survives, from the top of its flight
    #[arg(long, value_name = "N")]
    max_fall: Option<f64>,

    /// It may drop through a one-way platform that it stands on
    #[arg(long)]
    drop_through: bool,

    /// It only walks, falls and climbs
    #[arg(long, conflicts_with = "fixed_jump")]
    no_jump: bool,

    /// Every jump aims for the full height
    #[arg(long)]
    fixed_jump: bool,

    /// It never falls faster than V times its running speed
    #[arg(long, value_name = "V")]
    max_fall_speed: Option<f64>,

    /// It may still jump until T after it walks off an edge, in the time of tiles walked
    #[arg(long, value_name = "T", conflicts_with = "no_jump")]
    coyote: Option<f64>,

    /// It may jump N more times in a flight
    #[arg(long, value_name = "N", conflicts_with = "no_jump")]
    air_jumps: Option<u32>,

    /// It may jump off a solid tile that its side touches, and then moves away for P
    #[arg(long, value_name = "P", conflicts_with = "no_jump")]
    wall_jump: Option<f64>,

    /// It may move up to L sideways without falling, once in a flight
    #[arg(long, value_name = "L")]
    dash: Option<f64>,

    /// It walks up and down steps of at most S, and so the slopes of a divided map
    #[arg(long, value_name = "S")]
    step: Option<f64>,

    /// It may be only H high while it is on foot
    #[arg(long, value_name = "H")]
    crouch: Option<f64>,
}

fn body(text: &str) -> Result<(f64, f64), &'static str> {
    let sides = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or("expected WxH in tiles, such as 0.8x1.8")
}

impl MovementArgs {
    pub fn over(&self, other: &Movement) -> Movement {
        let (body_width, body_height) = self.body.unwrap_or((other.body_width, other.body_height));
        let names_a_jump = self.fixed_jump
            || self.coyote.is_some()
            || self.air_jumps.is_some()
            || self.wall_jump.is_some();
        Movement {
            jump_height: self.jump_height.unwrap_or(other.jump_height),
            jump_distance: self.jump_distance.unwrap_or(other.jump_distance),
            fall_gravity: self.fall_gravity.unwrap_or(other.fall_gravity),
            body_width,
            body_height,
            max_fall: self.max_fall.or(other.max_fall),
            drop_through: self.drop_through || other.drop_through,
            no_jump: self.no_jump || other.no_jump && !names_a_jump,
            fixed_jump: self.fixed_jump || other.fixed_jump,
            max_fall_speed: self.max_fall_speed.or(other.max_fall_speed),
            coyote: self.coyote.unwrap_or(other.coyote),
            air_jumps: self.air_jumps.unwrap_or(other.air_jumps),
            wall_jump: self.wall_jump.or(other.wall_jump),
            dash: self.dash.unwrap_or(other.dash),
            step: self.step.unwrap_or(other.step),
            crouch: self.crouch.or(other.crouch),
            ..other.clone()
        }
    }
}
