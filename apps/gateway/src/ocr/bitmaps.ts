import type { Box } from '#contracts';
import type { Bitmap } from './layout.js';
import type { Image, Sharp } from './libraries.js';

/** A picture is scaled so that its shorter side lies between these, and it has at most so many pixels. */
const SHORT_SIDE = { least: 1000, most: 1600 };
const MAX_WORKING_PIXELS = 8_000_000;
/** The background is the median of a window much wider than any letter's stroke, taken on a small copy for speed. */
const BACKGROUND = { scale: 0.08, window: 11 };
/** The height at which Tesseract reads a line best, and the margin that it needs. */
const LINE = { height: 34, margin: 10 };
/** A strong unsharp mask, with no cap on how far it lightens or darkens. */
const SHARPENING = { sigma: 2.5, m1: 3, m2: 3, y2: 100, y3: 100 };

async function bitmapOf(image: Image): Promise<Bitmap> {
  const { data, info } = await image.greyscale().raw().toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

const scaled = ({ width, height }: Pick<Box, 'width' | 'height'>, by: number): Parameters<Image['resize']>[0] => ({
  width: Math.ceil(width * by),
  height: Math.ceil(height * by),
  fit: 'fill',
});

/** Where two backgrounds meet, as a sheet and the table, a shade between theirs is no ink. */
function inkOn(background: Bitmap, { data, width, height }: Bitmap): Bitmap {
  const around = [-background.width, 0, background.width].flatMap((row) => [row - 1, row, row + 1]);
  const extreme = (pick: (...shades: number[]) => number): Uint8Array =>
    background.data.map((own, at) => pick(...around.map((by) => background.data[at + by] ?? own)));
  const [darkest, lightest] = [extreme(Math.min), extreme(Math.max)];
  const ink = new Uint8Array(data.length);
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor((y * background.height) / height) * background.width;
    for (let x = 0; x < width; x++, at++) {
      const behind = row + Math.floor((x * background.width) / width);
      ink[at] = Math.max(0, darkest[behind]! - data[at]!, data[at]! - lightest[behind]!);
    }
  }
  return { data: ink, width, height };
}

/** The steps from a picture's bytes to lines that Tesseract can read. */
export class Bitmaps {
  constructor(private readonly sharp: Sharp) {}

  /** How far each pixel is from its background. A dark theme, a coloured banner and a shadow then look alike. */
  async inkOf(picture: Image, size: Pick<Box, 'width' | 'height'>): Promise<Bitmap> {
    const short = Math.min(size.width, size.height);
    const by = Math.min(
      Math.min(Math.max(short, SHORT_SIDE.least), SHORT_SIDE.most) / short,
      Math.sqrt(MAX_WORKING_PIXELS / (size.width * size.height)),
    );
    const grey = await bitmapOf(picture.autoOrient().flatten({ background: 'white' }).resize(scaled(size, by)));
    const small = await bitmapOf(this.open(grey).resize(scaled(grey, BACKGROUND.scale)));
    return inkOn(await bitmapOf(this.open(small).median(BACKGROUND.window)), grey);
  }

  turned(ink: Bitmap, degrees: number): Promise<Bitmap> {
    return bitmapOf(this.open(ink).rotate(degrees, { background: 'black' }));
  }

  /** Black on white at full contrast, as a PGM file. */
  async lineAt(ink: Bitmap, box: Box, sharpened: boolean): Promise<Uint8Array> {
    const pad = Math.ceil(box.height / 10);
    const [left, top] = [Math.max(0, box.left - pad), Math.max(0, box.top - pad)];
    const padded = {
      left,
      top,
      width: Math.min(ink.width - left, box.width + 2 * pad),
      height: Math.min(ink.height - top, box.height + 2 * pad),
    };
    const band = ink.data.subarray(top * ink.width, (top + padded.height) * ink.width);
    const cut = this.open({ ...ink, data: band, height: padded.height }).extract({ ...padded, top: 0 });
    const sized = cut.resize(scaled(padded, LINE.height / box.height));
    const line = await bitmapOf(sharpened ? sized.sharpen(SHARPENING) : sized);

    const peak = line.data.reduce((most, each) => Math.max(most, each), 1);
    const [width, height] = [line.width + 2 * LINE.margin, line.height + 2 * LINE.margin];
    const pixels = new Uint8ClampedArray(width * height).fill(255);
    line.data.forEach((each, at) => {
      const [x, y] = [(at % line.width) + LINE.margin, Math.floor(at / line.width) + LINE.margin];
      // The faintest fifth is dropped, which thins the strokes of a blurred line.
      pixels[y * width + x] = 255 - (255 * (each / peak - 0.2)) / 0.7;
    });
    return Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), new Uint8Array(pixels.buffer)]);
  }

  private open({ data, width, height }: Bitmap): Image {
    return this.sharp(data, { raw: { width, height, channels: 1 } });
  }
}
