//! A picture's file becomes a small JPEG for a page. Only its pixels are kept, so none of its metadata gets through.

use std::io::Cursor;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, RgbaImage, imageops};

use crate::base::{Error, Result, limits};

/// Enough for a card's width at 300 dots an inch.
const PIXELS_ACROSS: u32 = 720;
const QUALITY: u8 = 85;

/// A `data:` address. `name` is what errors call the file.
pub fn address(name: &str, bytes: &[u8]) -> Result<String> {
    let unreadable = |_| {
        Error::new(format!("`{name}` is not a PNG, JPEG or WebP picture, or is damaged"))
            .help("open it in a picture program, and save it as one of those")
    };
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().expect("bytes in memory can be read");
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > limits::PICTURE_PIXELS {
        let most = limits::PICTURE_PIXELS / 1_000_000;
        let error =
            Error::new(format!("`{name}` is {width} by {height} pixels, and a picture may have {most} million"));
        return Err(error.help("make it smaller"));
    }
    let jpeg = small_jpeg(decoder).map_err(unreadable)?;
    Ok(format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg)))
}

fn small_jpeg(mut decoder: impl ImageDecoder) -> ImageResult<Vec<u8>> {
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    if picture.width().max(picture.height()) > PIXELS_ACROSS {
        picture = picture.thumbnail(PIXELS_ACROSS, PIXELS_ACROSS);
    }
    picture.apply_orientation(orientation);
    // What is transparent would be black in a JPEG.
    let mut on_white = RgbaImage::from_pixel(picture.width(), picture.height(), [u8::MAX; 4].into());
    imageops::overlay(&mut on_white, &picture.into_rgba8(), 0, 0);
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&DynamicImage::from(on_white).into_rgb8())?;
    Ok(jpeg)
}
