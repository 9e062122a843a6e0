//! A folder's pictures. They are listed when it is read, and opened only to be shown.

use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::path::PathBuf;
use std::time::SystemTime;

use imagesize::ImageType;

use super::folder::extension;
use super::storage::{Disk, read_bounded};
use super::svg::{self, Omission};

pub(crate) const LARGEST_PICTURE: u64 = 8 << 20;
/// In pixels. A small file can unpack to far more than a browser can hold.
pub(crate) const LONGEST_SIDE: usize = 8_000;

const ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "svg"];
/// These are listed too, so that they can be refused by name.
const OTHER_ENDINGS: [&str; 10] = ["gif", "bmp", "tif", "tiff", "psd", "xcf", "heic", "avif", "svgz", "jfif"];

/// Whether some text reads as the name of a picture's file.
pub(crate) fn is_picture_name(text: &str) -> bool {
    let ending = extension(text.trim_end());
    ENDINGS.iter().chain(&OTHER_ENDINGS).any(|known| *known == ending) && !text.contains('\n')
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum PictureFile {
    BuiltIn(&'static [u8]),
    OnDisk { folder: PathBuf, path: String, length: u64, modified: Option<SystemTime> },
}

/// What a file turns out to hold.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Inspected {
    pub media_type: &'static str,
    /// Its width and height as it is shown: in pixels, or an SVG's own units.
    pub size: [f64; 2],
    pub omissions: Vec<Omission>,
}

/// Why a picture cannot be shown.
#[derive(Debug)]
pub(crate) enum Flaw {
    Unreadable(io::Error),
    TooLong { bytes: u64 },
    TooManyPixels { width: usize, height: usize },
    Empty,
    NoPicture,
    BrokenSvg(String),
}

impl From<io::Error> for Flaw {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl PictureFile {
    pub fn length(&self) -> u64 {
        match self {
            Self::BuiltIn(bytes) => bytes.len() as u64,
            Self::OnDisk { length, .. } => *length,
        }
    }

    /// `largest` is in bytes.
    pub fn read(&self, largest: u64) -> io::Result<Vec<u8>> {
        match self {
            Self::BuiltIn(bytes) => Ok(bytes.to_vec()),
            Self::OnDisk { folder, path, .. } => read_bounded(&Disk(folder.clone()).within(path)?, largest),
        }
    }

    /// It goes by what the file holds, whatever its ending. Of a bitmap, only the head is read.
    pub fn inspect(&self) -> Result<Inspected, Flaw> {
        match self.length() {
            0 => return Err(Flaw::Empty),
            bytes if bytes > LARGEST_PICTURE => return Err(Flaw::TooLong { bytes }),
            _ => {}
        }
        match self {
            Self::BuiltIn(bytes) => inspect(Cursor::new(bytes)),
            Self::OnDisk { folder, path, .. } => {
                inspect(BufReader::new(std::fs::File::open(Disk(folder.clone()).within(path)?)?))
            }
        }
    }
}

fn inspect(mut file: impl BufRead + Seek) -> Result<Inspected, Flaw> {
    let kind = imagesize::reader_type(&mut file);
    file.rewind()?;
    let media_type = match kind {
        Ok(ImageType::Png) => "image/png",
        Ok(ImageType::Jpeg) => "image/jpeg",
        Ok(ImageType::Webp) => "image/webp",
        _ => return svg::inspect(file),
    };
    let imagesize::ImageSize { width, height } = imagesize::reader_size(&mut file).map_err(|_| Flaw::NoPicture)?;
    if width.max(height) > LONGEST_SIDE {
        return Err(Flaw::TooManyPixels { width, height });
    }
    file.rewind()?;
    let size =
        if media_type == "image/jpeg" && lies_on_its_side(&mut file) { [height, width] } else { [width, height] };
    Ok(Inspected { media_type, size: size.map(|side| side.max(1) as f64), omissions: Vec::new() })
}

/// A camera stores an upright photograph so, and browsers turn it.
fn lies_on_its_side(file: &mut (impl BufRead + Seek)) -> bool {
    let facts = exif::Reader::new().read_from_container(file).ok();
    let turn = facts.and_then(|facts| facts.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0));
    matches!(turn, Some(5..=8))
}
