//! A spring or a door that can never do anything leaves a game in doubt: it may lead to a trap.

use super::quest::{Quest, Stage};
use crate::platforms::{CheckError, IdleDevice, idle_devices};
use crate::tiles::legend::Meaning;
use crate::tiles::{Device, Units};

impl Quest<'_> {
    pub(super) fn idle_device(&self) -> Option<CheckError> {
        self.stages.iter().enumerate().find_map(|(level, stage)| {
            let counts = |own: &IdleDevice| {
                !self.options.is_from_above || matches!(own, IdleDevice::LoneDoor(_))
            };
            let device = always_idle(stage).into_iter().find(counts)?;
            let message = device.in_words(Units::editor_tiles(stage.map));
            Some(CheckError::Idle { level, message })
        })
    }
}

/// Both with and without the terrain that comes and goes.
fn always_idle(Stage { map, movement, .. }: &Stage<'_>) -> Vec<IdleDevice> {
    let props = map.props();
    let mut devices =
        props.iter().copied().filter(|own| matches!(own.meaning, Meaning::Device(_))).peekable();
    let has_only_lifts =
        devices.peek().is_none() && map.devices().all(|(_, own)| *own == Device::Lift);
    if has_only_lifts || movement.check_on(map).is_err() {
        return Vec::new();
    }
    let mut idle = idle_devices(&map.with_only(devices), movement);
    if !idle.is_empty() && !props.is_empty() {
        let with_terrain = idle_devices(&map.with_only(props.into_iter()), movement);
        idle.retain(|own| with_terrain.contains(own));
    }
    idle
}
