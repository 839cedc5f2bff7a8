//! Tells bytes from text, and names the binary files that cannot be read.

use encoding_rs::Encoding;

use crate::format::maz;
use crate::input::{Problem, ReadError};
use crate::level::godot;
use crate::picture::raster::Raster;

/// Whether the input is bytes that a format may claim, as opposed to text.
pub(in crate::format) fn is_binary(head: &[u8]) -> Result<bool, ReadError> {
    const FOREIGN: [(&[u8], &str); 8] = [
        (b"RSRC", godot::BINARY),
        (b"RSCC", godot::BINARY),
        (b"\x1f\x8b", "compressed with gzip; unpack it first"),
        (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it first"),
        (b"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"),
        (b"II*\0", "a TIFF image; save it as PNG"),
        (b"%PDF-", "a PDF document; save its page as PNG or SVG"),
        (b"\xff\xfe\0\0", "UTF-32; save it as UTF-8"),
    ];
    if Raster::of(head).is_some() {
        return Ok(true);
    }
    if let Some((_, what)) = FOREIGN.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Err(Problem::new(format!("the input is {what}")).into());
    }
    let start = &head[..head.len().min(4096)];
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 0x0E..=0x19 | 0x1C..=0x1F);
    // A stray control character in a text is for its reader to point at.
    let has_bytes = start.contains(&0)
        || head.len() == maz::SIZE.area() && str::from_utf8(head).is_err()
        || 8 * start.iter().filter(|byte| is_control(byte)).count() > start.len();
    let control = if has_bytes { start.iter().position(is_control) } else { None };
    let is_text = control.is_none() && str::from_utf8(start).is_ok();
    if !is_text && maz::decode(head).is_ok() {
        return Ok(true);
    }
    let is_wall_bits = start.iter().all(|&byte| byte < 16) && start.iter().any(|&byte| byte > 0);
    match control {
        _ if Encoding::for_bom(head).is_some() => Ok(false),
        Some(_) if is_wall_bits || head.len() == maz::SIZE.area() => Ok(true),
        Some(offset) => {
            let message = format!(
                "byte {offset} is {:#04x}, so the input is no picture, no micromouse maz and no UTF-8 text; if it is text, save it as UTF-8",
                start[offset]
            );
            Err(Problem::new(message).into())
        }
        None => Ok(false),
    }
}
