//! The tile ids of a chunk, in each of Tiled's encodings.

use std::io::{BufReader, ErrorKind, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::maze::Size;
use crate::support::text::quoted;

pub(super) enum Data {
    Ids(Vec<u32>),
    Text { encoding: String, compression: String, text: String },
}

/// The top four bits of an id say how its tile is flipped.
pub(super) const ID_BITS: u32 = 0x0FFF_FFFF;

impl Data {
    /// Exactly one tile for each place of `size`. Nothing beyond that is inflated.
    pub fn decode(&self, size: Size) -> Result<Vec<u32>, String> {
        let tiles = match self {
            Self::Ids(ids) => ids.clone(),
            Self::Text { encoding, compression, text } => {
                match encoding.to_ascii_lowercase().as_str() {
                    "csv" => decode_csv(text)?,
                    "base64" => {
                        decode_base64(text, &compression.to_ascii_lowercase(), size.area() + 1)?
                    }
                    _ => {
                        return Err(format!(
                            "the encoding {} is neither csv nor base64",
                            quoted(encoding)
                        ));
                    }
                }
            }
        };
        match tiles.len() {
            len if len > size.area() => {
                Err(format!("the data holds more tiles than the {size} that it declares"))
            }
            len if len < size.area() => Err(format!(
                "the data ends after {len} tiles, short of the {size} that it declares"
            )),
            _ => Ok(tiles),
        }
    }
}

fn decode_csv(text: &str) -> Result<Vec<u32>, String> {
    let ids = text.split([',', ' ', '\t', '\r', '\n']).filter(|id| !id.is_empty());
    ids.map(|id| id.parse().map_err(|_| format!("{} is not a tile id", quoted(id)))).collect()
}

fn decode_base64(text: &str, compression: &str, most: usize) -> Result<Vec<u32>, String> {
    let packed: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let bytes = STANDARD.decode(packed).map_err(|error| format!("bad base64: {error}"))?;
    let broken = |error: &dyn std::fmt::Display| format!("bad {compression} data: {error}");
    let inflated: Box<dyn Read> = match compression {
        "" => Box::new(&bytes[..]),
        "gzip" => Box::new(GzDecoder::new(&bytes[..])),
        "zlib" => Box::new(ZlibDecoder::new(&bytes[..])),
        "zstd" => Box::new(StreamingDecoder::new(&bytes[..]).map_err(|error| broken(&error))?),
        _ => {
            return Err(format!(
                "the compression {} is not gzip, zlib or zstd",
                quoted(compression)
            ));
        }
    };
    let mut inflated = BufReader::new(inflated);
    let mut tiles = Vec::new();
    let mut id = [0; 4];
    while tiles.len() < most {
        match inflated.read_exact(&mut id) {
            Ok(()) => tiles.push(u32::from_le_bytes(id)),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(error) => return Err(broken(&error)),
        }
    }
    Ok(tiles)
}
